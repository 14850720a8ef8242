// The static view: unpack each explorer's recording, and look up the frame for the reader's state.

async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const recording = await new Response(stream).json();
  for (const path of recording.paths) {
    for (let i = 2; i < path.length; i++) path[i] += path[i - 2];
  }
  for (const shape of recording.shapes) shape.xy &&= shape.xy.map((number) => recording.paths[number]);
  return recording;
}

function replay(root, { layout, controls: specs, layers, shapes }) {
  const sizes = new Map(specs.map((spec) => [spec.name, spec.size]));
  const state = new Map();
  const view = createView(layout, move);
  const controls = specs.map((spec) => createControl(spec, (position) => move(spec.name, position)));

  function redraw() {
    const frame = layers.map((layer) => {
      const index = layer.controls.reduce((sum, name) => sum * sizes.get(name) + state.get(name), 0);
      return layer.frames[index].map((number) => shapes[number]);
    });
    const texts = new Map(frame.flat().filter((s) => s.kind === "value").map((s) => [s.control, s.text]));
    for (const control of controls) control.show(state.get(control.name), texts.get(control.name));
    view.draw(frame);
  }
  function move(name, position) {
    state.set(name, position);
    redraw();
  }
  function reset() {
    for (const control of controls) control.stop?.();
    for (const spec of specs) state.set(spec.name, spec.start);
    redraw();
  }

  const title = html("span", { class: "rd-title" }, layout.title);
  root.replaceChildren(
    html("div", { class: "rd-heading" }, title, ...(specs.length ? [button("Reset", reset)] : [])),
    html("div", { class: "rd-controls" }, ...controls.map((control) => control.element)),
    view.element,
  );
  reset();
  root.classList.add("rd-ready");
}

function replayAll() {
  for (const script of document.querySelectorAll('.rocdisc-explorer > script[type="application/gzip"]')) {
    unpack(script.textContent).then((recording) => replay(script.parentElement, recording));
  }
}

if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", replayAll);
else replayAll();

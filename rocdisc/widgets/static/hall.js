// The lecture hall: one explorer at a time, moved on by a presenter's clicker.

// A clicker is a keyboard: most send the page keys, and some the arrows.
const STEP_KEYS = { PageDown: 1, ArrowRight: 1, ArrowDown: 1, " ": 1, PageUp: -1, ArrowLeft: -1, ArrowUp: -1 };

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen?.();
}

function toggleTheme(dark = document.documentElement.dataset.theme !== "dark") {
  document.documentElement.dataset.theme = dark ? "dark" : "light";
}

function createContents(explorers, choose) {
  const select = html("select", { "aria-label": "Explorer" });
  for (const group of document.querySelectorAll("[data-group]")) {
    const members = explorers.filter((explorer) => group.contains(explorer.root));
    select.append(html("optgroup", { label: group.dataset.group }, ...members.map(({ title }) => html("option", {}, title))));
  }
  select.addEventListener("change", () => choose(explorers[select.selectedIndex]));
  select.hidden = explorers.length < 2;
  return select;
}

function listenToClicker(step) {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { key, target } = event;
    const controlWantsIt = key === " " ? "button, select, [type=checkbox]" : "select, [type=range]";
    if (!key.startsWith("Page") && key !== "F5" && target.closest(controlWantsIt)) return;
    const wasBlank = document.body.classList.contains("rd-blank");
    if (key === "b" || key === ".") document.body.classList.toggle("rd-blank");
    else if (key === "f" || key === "F5") toggleFullScreen();
    else if (!(key in STEP_KEYS)) return;
    else if (wasBlank) document.body.classList.remove("rd-blank");
    else step(STEP_KEYS[key]);
    event.preventDefault();
  });
  // A control that the mouse has used gives up the focus, or it would swallow a clicker's arrows.
  let byMouse = false;
  addEventListener("keydown", () => (byMouse = false), true);
  addEventListener("pointerdown", () => ((byMouse = true), document.body.classList.remove("rd-blank")), true);
  addEventListener("change", ({ target }) => byMouse && target.blur());
  addEventListener("click", ({ target }) => byMouse && target.matches("button, input") && target.blur());
}

async function startHall() {
  toggleTheme(matchMedia("(prefers-color-scheme: dark)").matches);
  const explorers = await replayAll();
  const { start, home } = document.body.dataset;
  const contents = createContents(explorers, (explorer) => visit(explorer, 0));
  const notice = html("span", { class: "rd-notice", role: "status" });
  const previous = button("‹", () => step(-1), { "aria-label": "Previous step" });
  const next = button("›", () => step(1), { "aria-label": "Next step" });
  let current;

  function reveal(explorer) {
    if (current !== explorer) current?.goTo(0); // stops a player
    current = explorer;
    const index = (contents.selectedIndex = explorers.indexOf(explorer));
    for (const each of explorers) each.root.hidden = each !== explorer;
    explorer.show(explorer.state); // hidden, it had no size to draw at
    notice.textContent = explorers.length > 1 ? `${index + 1} of ${explorers.length}` : "";
  }
  function visit(explorer, at) {
    explorer.goTo(at);
    reveal(explorer);
    writeAddress(explorer);
  }
  function step(by) {
    const at = current.step + by;
    const neighbour = explorers[explorers.indexOf(current) + by];
    if (at >= 0 && at <= current.lastStep) visit(current, at);
    else if (neighbour) visit(neighbour, by > 0 ? 0 : neighbour.lastStep);
  }
  function open(address) {
    const { explorer, unknown } = openAddress(explorers, address || start);
    reveal(explorer ?? explorers[0]);
    if (unknown.length) notice.textContent = `Not found in this link: ${unknown.join(", ")}`;
  }

  const savers = Object.entries(SAVERS).map(([kind, save]) => button(kind, () => save(current), { "aria-label": `Save as ${kind}` }));
  document.body.append(html(
    "nav",
    { "aria-label": "Lecture hall" },
    ...(home ? [html("a", { href: home }, "Teaching guide")] : []),
    previous, next, contents, notice,
    html("span", {}, "Save"), ...savers,
    button("Light or dark", () => toggleTheme()),
    button("Full screen", toggleFullScreen),
  ));
  for (const explorer of explorers) explorer.root.addEventListener("change-of-state", () => writeAddress(explorer));
  listenToClicker(step);
  followAddress(open);
  open(location.hash.slice(1));
}

startHall();

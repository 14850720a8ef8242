// An explorer's scenes. Step 0 shows none; then each scene has a step for its question and one for its answer.

const sceneOf = (step) => Math.ceil(step / 2) - 1;
const isAnswer = (step) => step > 0 && step % 2 === 0;
const questionStep = (scene) => 2 * scene + 1;

function createPrompts(scenes, goTo) {
  let step = 0;
  const buttons = scenes.map((scene, i) => button(scene.name, () => goTo(questionStep(i))));
  const question = html("p", { class: "rd-question" });
  const answer = html("p", { class: "rd-answer" });
  // One button serves both ways, so that it keeps the keyboard's focus.
  const turn = button("", () => goTo(step + (isAnswer(step) ? -1 : 1)));
  const prompt = html("div", { class: "rd-prompt" }, html("div", { "aria-live": "polite" }, question, answer), turn);
  const list = html("div", { class: "rd-scenes" }, html("span", {}, "Scenes"), ...buttons);
  return {
    elements: scenes.length ? [list, prompt] : [],
    show(next) {
      const scene = scenes[sceneOf((step = next))];
      buttons.forEach((each, i) => each.setAttribute("aria-pressed", i === sceneOf(step)));
      prompt.hidden = !scene;
      question.textContent = scene?.question ?? "";
      answer.textContent = isAnswer(step) ? scene.answer : "";
      turn.textContent = isAnswer(step) ? "Ask again" : "Show the answer";
    },
  };
}

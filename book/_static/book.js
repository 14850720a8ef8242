// Paper cannot be unfolded, so proofs and solutions print open. A quick question keeps its secret.
addEventListener("beforeprint", () => {
  const folded = document.querySelectorAll("article details:not([open], .choice)");
  const setOpen = (open) => folded.forEach((details) => (details.open = open));
  setOpen(true);
  addEventListener("afterprint", () => setOpen(false), { once: true });
});

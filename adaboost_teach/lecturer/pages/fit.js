// A table or a formula that is wider than its column or its slide shrinks, so that none of it is lost.

// oxlint-disable-next-line no-unused-vars -- handout.js and slides.js use it
function shrinkWide(within, room) {
  for (const part of within.querySelectorAll("table, .katex-display")) {
    Object.assign(part.style, { zoom: 1, width: "min-content" });
    Object.assign(part.style, { zoom: Math.min(1, room / part.offsetWidth), width: "" });
  }
}

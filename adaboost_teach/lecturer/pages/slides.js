/* global Reveal, RevealNotes, shrinkWide */
const SIZE = { width: 1280, height: 720 };

// After a slide's first line, each paragraph, formula, list item and answer takes a click.
for (const slide of document.querySelectorAll(".slides > section")) {
  for (const answer of slide.querySelectorAll("details:not(.sk-top-container *)")) answer.open = true;
  const parts = [...slide.querySelectorAll(":is(p, li, table, details, .output):not(aside *, details *, .output *, li > p:first-child)")];
  const isTitle = slide.querySelector("h1");
  for (const part of isTitle ? [] : parts.slice(1)) part.classList.add("fragment");
}

// Show the moment of the last click that has been made in each of this slide's players.
function showMoments() {
  for (const player of Reveal.getCurrentSlide()?.querySelectorAll(".player") ?? []) {
    const { moment } = [player, ...player.querySelectorAll(".visible")].at(-1).dataset;
    player.querySelector("iframe").contentWindow.postMessage(JSON.parse(moment), "*");
  }
}

// A player that has the keys passes on the clicker's.
function takeClick({ data }) {
  if (!data?.click) return;
  window.focus();
  if (data.click > 0) Reveal.next();
  else Reveal.prev();
}

// A slide with too much on it shrinks, so that nothing is cut off.
function fit() {
  const slide = Reveal.getCurrentSlide();
  slide.style.fontSize = "";
  shrinkWide(slide, SIZE.width - 100);
  for (let size = 100; size >= 50; size -= 4) {
    slide.style.fontSize = `${size}%`;
    if (slide.scrollHeight <= SIZE.height && slide.scrollWidth <= SIZE.width) break;
  }
}

addEventListener("message", takeClick);
addEventListener("load", showMoments); // by then, the players have loaded too
Reveal.initialize({
  ...SIZE,
  center: false,
  display: "flex",
  hash: true,
  controls: false,
  navigationMode: "linear",
  scrollActivationWidth: null,
  slideNumber: "c/t",
  transition: "none",
  plugins: [RevealNotes],
});
for (const event of ["ready", "slidechanged", "fragmentshown", "fragmenthidden"]) Reveal.on(event, showMoments);
for (const event of ["ready", "slidechanged"]) Reveal.on(event, () => document.fonts.ready.then(fit));

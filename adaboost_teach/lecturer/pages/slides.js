// The deck in the hall: clicks, players that follow them, and slides that fit.
/* global Reveal, RevealNotes, shrinkWide, slides */
const SIZE = { width: 1280, height: 720 };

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
function fit(slide) {
  const { paddingLeft, paddingRight } = getComputedStyle(slide);
  shrinkWide(slide, SIZE.width - parseFloat(paddingLeft) - parseFloat(paddingRight) - 16); // letters round up as they shrink
  for (let size = 100; size >= 20; size -= 4) {
    slide.style.fontSize = `${size}%`;
    if (slide.scrollHeight <= SIZE.height && slide.scrollWidth <= SIZE.width) break;
  }
}

// reveal.js would shut off a screen reader's own keys, and read out answers before their click.
function openToScreenReaders() {
  Reveal.getRevealElement().removeAttribute("role");
  document.querySelector(".aria-status").remove();
  Reveal.getSlidesElement().setAttribute("aria-live", "polite");
}

function present() {
  addEventListener("message", takeClick);
  addEventListener("load", showMoments); // by then, the players have loaded too
  Reveal.initialize({
    ...SIZE,
    margin: 0,
    center: false,
    display: "flex",
    hash: true,
    controls: false,
    navigationMode: "linear",
    scrollActivationWidth: null,
    transition: "none",
    viewDistance: slides.length, // every slide is laid out, ready to print
    mobileViewDistance: slides.length,
    plugins: [RevealNotes],
  }).then(openToScreenReaders);
  for (const event of ["ready", "slidechanged", "fragmentshown", "fragmenthidden"]) Reveal.on(event, showMoments);
}

// With ?print-pdf, the screen shows what paper would: each slide whole, one under another.
if (location.search.includes("print-pdf")) document.querySelector("main").classList.remove("reveal");
else present();
addEventListener("load", () => document.fonts.ready.then(() => slides.forEach(fit)));

// Each slide's form, its clicks and its footer, from what the notebook put on it.

const slides = [...document.querySelectorAll(".slides > section")];
const PICTURE = ":is(.output, p):has(> img:only-child)";

// A title, or the opening of a part, is a top heading with at most a few lines under it.
function isOpener(slide) {
  const more = slide.querySelector(":is(img, ul, ol, table, details, pre, .katex-display, .output, .player):not(aside *)");
  return slide.querySelector("h1") && !more && slide.querySelectorAll("p:not(aside *)").length < 4;
}

// After a slide's first line, each paragraph, formula, list item and answer takes a click.
function addClicks(slide) {
  const parts = [...slide.querySelectorAll(":is(p, li, table, details, .output):not(aside *, details *, .output *, li > p:first-child)")];
  for (const part of parts.slice(1)) part.classList.add("fragment");
}

// A slide's one picture stands beside its text, unless there is room for it below, or it is wide.
function placePicture(slide) {
  const parts = [...slide.querySelectorAll(":scope > :not(h1, h2, aside, footer)")];
  const pictures = parts.filter((part) => part.matches(PICTURE) && !part.textContent.trim());
  const lines = slide.querySelectorAll(":is(p, li, tr):not(aside *, :has(img))");
  if (pictures.length !== 1 || lines.length < 2 || slide.querySelector(".player")) return;
  const { naturalWidth, naturalHeight } = pictures[0].firstElementChild;
  if (naturalWidth > 1.5 * naturalHeight || naturalWidth < 200) return;
  pictures[0].classList.add("beside", pictures[0] === parts[0] ? "left" : "right");
}

function addFooter(slide, k) {
  const byline = document.querySelector("address:not(aside *)")?.textContent ?? "";
  const footer = Object.assign(document.createElement("footer"), { ariaHidden: true });
  for (const words of [document.title, byline, `${k + 1} / ${slides.length}`])
    footer.appendChild(document.createElement("span")).textContent = words;
  slide.append(footer);
}

// A browser prints at once, and waits for no player. So each has a twin, which is always ready.
function addPaperTwin(player) {
  const twin = player.querySelector("iframe").cloneNode();
  twin.name = "paper";
  twin.addEventListener("load", () => twin.contentWindow.postMessage(JSON.parse(player.dataset.onPaper), "*"));
  player.append(twin);
}

slides.forEach((slide, k) => {
  for (const answer of slide.querySelectorAll("details:not(.sk-top-container *)")) answer.open = true;
  slide.querySelectorAll(".player").forEach(addPaperTwin);
  if (isOpener(slide)) slide.classList.add("opener");
  if (!slide.querySelector("h1")) addClicks(slide);
  addFooter(slide, k);
});
addEventListener("load", () => slides.forEach(placePicture)); // by then, its size is known

/* global shrinkWide */
const COLUMN = 26 * 16; // pixels on a screen, which hold as many letters as a column does on paper

document.fonts.ready.then(() => {
  shrinkWide(document.body, Math.min(COLUMN, document.querySelector("main").clientWidth)); // a phone has less
  for (const table of document.querySelectorAll(".wide table")) {
    if (table.style.zoom > 0.75) continue;
    const output = table.closest(".wide"); // too small to read in one column
    output.style.columnSpan = "all";
    output.tabIndex = 0; // on a phone it scrolls, and keys must reach it
    shrinkWide(output, 2 * COLUMN);
  }
});

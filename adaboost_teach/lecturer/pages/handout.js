/* global shrinkWide */
const COLUMN = 26 * 16; // pixels on a screen, which hold as many letters as a column does on paper

document.fonts.ready.then(() => {
  shrinkWide(document.body, COLUMN);
  for (const table of document.querySelectorAll(".wide table")) {
    if (table.style.zoom > 0.75) continue;
    const output = table.closest(".wide"); // too small to read in one column
    output.style.columnSpan = "all";
    shrinkWide(output, 2 * COLUMN);
  }
});

"""Measure a deck's text, in a slide's own pixels: 720 to its height."""

# Each piece of text is in the page, in a player's frame, or in an SVG picture inside either.
SIZES = """async () => {
  async function inPicture(img, scale) {
    const holder = document.body.appendChild(document.createElement("div"));
    holder.innerHTML = await (await fetch(img.src)).text();
    const box = `width: ${img.offsetWidth}px; height: ${img.offsetHeight}px`;
    holder.querySelector("svg").style.cssText = box;
    const sizes = await within(holder, scale);
    holder.remove();
    return sizes;
  }
  async function within(root, scale) {
    const sizes = [];
    for (const part of root.querySelectorAll(":not(.katex-mathml *)")) {
      if (!part.checkVisibility()) continue;
      const own = [...part.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE);
      const words = own.map((node) => node.data).join("").replace(/\\u200b/g, "").trim();
      const size = words && parseFloat(getComputedStyle(part).fontSize);
      const { a, b } = part.getCTM?.() ?? { a: part.currentCSSZoom, b: 0 };
      if (size) sizes.push([words, size * Math.hypot(a, b) * scale]);
      if (part.matches("iframe")) {
        const enlarged = parseFloat(getComputedStyle(part).scale);
        sizes.push(...(await within(part.contentDocument.body, enlarged)));
      }
      const isVectors = part.matches("[src^='data:image/svg']");
      if (isVectors) sizes.push(...(await inPicture(part, scale)));
    }
    return sizes;
  }
  await document.fonts.ready;
  const slides = [];
  for (const slide of document.querySelectorAll(".slides > section"))
    slides.push(await within(slide, 1));
  return slides;
}"""


def small_text(page, under):
    """Return the slide's number, the words and their size, for all text that is too small."""
    return [
        (number, words, round(size, 1))
        for number, sizes in enumerate(page.evaluate(SIZES), 1)
        for words, size in sizes
        if size < under
    ]

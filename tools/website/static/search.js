// Search by plain substrings. The course is small, and Chinese has no spaces to split at.

const query = document.getElementById("search");
const results = document.getElementById("results");
const { home } = document.body.dataset; // the way up from this page's folder
let sections = null;

// So that "overfitting" finds "overfits", and "normalize" finds "normalising".
const stem = (term) => term.replace(/(?<=[a-z]{4})(ting|ing|ed|es|e|s)$/, "").replace(/(?<=[a-z]{3})iz(?=a|$)/, "is");

function find(terms) {
  const found = sections.map(([link, lesson, heading, text]) => {
    const head = heading.toLowerCase();
    const body = text.toLowerCase();
    const counts = terms.map((term) => 5 * head.includes(term) + Math.min(4, body.split(term).length - 1));
    const from = Math.max(0, body.indexOf(terms[0]) - 40);
    const excerpt = `${from ? "…" : ""}${text.slice(from, from + 130)}…`;
    return { link, lesson, heading, excerpt, score: counts.includes(0) ? 0 : counts.reduce((a, b) => a + b) };
  });
  return found.filter(({ score }) => score).sort((a, b) => b.score - a.score).slice(0, 20);
}

function showResults() {
  const terms = query.value.toLowerCase().split(/\s+/).filter(Boolean).map(stem);
  results.replaceChildren();
  results.hidden = !terms.length || !sections;
  if (results.hidden) return;
  for (const { link, lesson, heading, excerpt } of find(terms)) {
    const result = element("a", results, { href: home + link });
    element("b", result, {}, heading === lesson ? lesson : `${lesson} › ${heading}`);
    element("span", result, {}, excerpt);
  }
  if (!results.children.length) element("p", results, {}, words.nothingFound);
}

window.searchIndex = (index) => {
  sections = index;
  showResults();
};
query.addEventListener("focus", () => (sections ? showResults() : loadScript(`${home}search.js`).catch(() => {})));
query.addEventListener("input", showResults);
query.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.isComposing) results.querySelector("a")?.click();
});
addEventListener("keydown", ({ key }) => key === "Escape" && (results.hidden = true));
addEventListener("click", ({ target }) => target === query || (results.hidden = true));
addEventListener("focusin", ({ target }) => target.closest?.("header") || (results.hidden = true));

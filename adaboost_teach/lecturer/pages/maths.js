// A page's formulas, set by KaTeX as Jupyter's MathJax would read them. The website runs this under Node.

const RENAMED = { eqnarray: "{darray}{rcl}", multline: "{gather*}", flalign: "{align*}" };
const ENVIRONMENT = /\\(begin|end)\{(equation|align|alignat|gather|eqnarray|multline|flalign)\*?\}/g;

// Jupyter numbers no equation unasked. One with a \label gets a number, for \eqref to name.
function withNumbers(formulas) {
  const numbers = new Map();
  let count = 0;
  const numbered = (row) => row.replace(/\\label\{(.*?)\}/, (_, name) => {
    const own = row.match(/\\tag\*?\{(.*?)\}/);
    numbers.set(name, own ? own[1] : ++count);
    return own ? "" : `\\tag{${count}}`;
  });
  const named = (_, eq, name) => (eq ? `\\text{(${numbers.get(name) ?? "?"})}` : `\\text{${numbers.get(name) ?? "?"}}`);
  return formulas
    .map((tex) => tex.split("\\\\").map(numbered).join("\\\\"))
    .map((tex) => tex.replace(/\\(eq)?ref\{(.*?)\}/g, named));
}

function forKatex(tex) {
  return tex
    .replace(/\\DeclareMathOperator(\*?)\{?(\\\w+)\}?\s*\{((?:[^{}]|\{[^{}]*\})*)\}/g, "\\gdef$2{\\operatorname$1{$3}}")
    .replace(/\\(?:re)?newcommand\*?\s*(\{\\\w+\}|\\\w+)/g, "\\providecommand$1{}\\renewcommand$1") // even if KaTeX has one, such as \R
    .replace(/\\(text\w*|mbox)\{[^{}$]*\}/g, (words) => words.replace(/(?<!\\)_/g, "\\_")) // as in \text{n_estimators}
    .replace(/\\require\{\w+\}/g, "")
    .replace(ENVIRONMENT, (_, side, name) => {
      const known = RENAMED[name] ?? `{${name}*}`;
      return `\\${side}${side === "begin" ? known : known.replace("{rcl}", "")}`;
    });
}

const asText = (text) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

// Each formula is its TeX, and whether it has a line to itself. One that cannot be set shows in red.
function typesetPage(katex, formulas) {
  const options = { macros: { "\\mbox": "\\text" }, globalGroup: true, strict: false };
  return withNumbers(formulas.map(([tex]) => tex)).map((tex, k) => {
    const displayMode = formulas[k][1] || tex.search(ENVIRONMENT) >= 0 || tex.includes("\\tag");
    try {
      // katex.render refuses to work in JupyterLab's viewer, which drops a page's doctype.
      return katex.renderToString(forKatex(tex), { ...options, displayMode });
    } catch (error) {
      return `<code class="katex-error" title="${asText(error.rawMessage ?? error.message)}" style="color: #c00">${asText(formulas[k][0])}</code>`;
    }
  });
}

if (typeof document === "undefined") {
  module.exports = typesetPage;
} else {
  const places = [...document.querySelectorAll("x-maths")];
  const formulas = places.map((place) => [place.textContent, place.hasAttribute("display")]);
  typesetPage(window.katex, formulas).forEach((html, k) => (places[k].outerHTML = html));
  document.getElementById("no-scripts").remove();
}

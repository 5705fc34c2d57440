// Ask for an id, and become that student's page. `openPaper` is in hand_in.js.
const everyone = JSON.parse(document.querySelector("[type='application/json']").textContent);
const idBox = document.querySelector("[name=id]");

const lowerCase = (text) => text.replace(/[A-Z]/g, (letter) => letter.toLowerCase());

// The same hash as `lookup` in everyone.py. Each page comes with its id, spelled as on the list.
function pagesOf(typed) {
  let value = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(lowerCase(`${typed} ${everyone.homework}`))) {
    value = BigInt.asUintN(64, (value ^ BigInt(byte)) * 0x100000001b3n);
  }
  return (everyone.pages[(value >> 16n).toString(16)] ?? []).map(({ capitals, pieces }) => {
    const letters = [...lowerCase(typed)].map((letter, k) => (capitals.includes(k) ? letter.toUpperCase() : letter));
    return { id: letters.join(""), pieces };
  });
}

// A phone's keyboard may give other capitals, or full-width digits.
function pageOf(typed) {
  for (const form of ["NFC", "NFKC"]) {
    const id = typed.normalize(form).replace(/[\ufeff\u200b]/g, "").trim();
    const pages = pagesOf(id);
    const page = pages.length === 1 ? pages[0] : pages.find((one) => one.id === id);
    if (page) return page;
  }
}

// Only this visit remembers the id, since others may use the same computer. sessionStorage would
// not do: when a page from a folder is loaded again, Chromium at times gives an older value.
const remember = (id) => history.replaceState({ [everyone.homework]: id }, "");

function become({ id, pieces }) {
  remember(id);
  document.body.innerHTML = pieces.map((k) => everyone.pieces[k]).join("");
  document.title += `: ${id}`;
  for (const name of document.querySelectorAll("h1 bdi")) name.textContent = id;
  const another = Object.assign(document.createElement("button"), { textContent: everyone.another });
  another.addEventListener("click", () => {
    remember("");
    location.reload();
  });
  const heading = document.querySelector("h1");
  heading.after(another);
  heading.tabIndex = -1;
  heading.focus(); // a screen reader starts again from here
  openPaper(id);
}

document.querySelector("form").addEventListener("submit", (event) => {
  event.preventDefault();
  const page = pageOf(idBox.value);
  if (page) become(page);
  else document.querySelector("[role=alert]").textContent = everyone.unknown;
});
const remembered = pageOf(history.state?.[everyone.homework] ?? "");
if (remembered) become(remembered);

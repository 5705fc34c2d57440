// Ask for an id, and become that student's page. `openPaper` is in hand_in.js.
const everyone = JSON.parse(document.querySelector("[type='application/json']").textContent);
const idBox = document.querySelector("[name=id]");
const lastId = `adaboost_teach ${everyone.homework}`;

// The same hash as `lookup` in everyone.py.
function pageOf(id) {
  let value = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(`${id} ${everyone.homework}`)) {
    value = BigInt.asUintN(64, (value ^ BigInt(byte)) * 0x100000001b3n);
  }
  return everyone.pages[(value >> 16n).toString(16)];
}

// A phone's keyboard may give capitals, or full-width digits.
function idFrom(typed) {
  const plain = typed.normalize("NFKC").replace(/\p{Cf}/gu, "").trim();
  return [typed.normalize("NFC").trim(), plain, plain.toLowerCase(), plain.toUpperCase()].find(pageOf);
}

// Only this tab remembers the id, since others may use the same computer.
function remember(id) {
  try {
    if (id !== undefined) sessionStorage.setItem(lastId, id);
    return sessionStorage.getItem(lastId);
  } catch {
    return null;
  }
}

function become(id) {
  remember(id);
  document.body.innerHTML = pageOf(id).map((k) => everyone.pieces[k]).join("");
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
  const id = idFrom(idBox.value);
  if (id) become(id);
  else document.querySelector("[role=alert]").textContent = everyone.unknown;
});
if (pageOf(remember() ?? "")) become(remember());

// In a playground, keys edit the points too. Python keeps the cursor, and says what each key did (cursor.py).

const CORNERS = "v-10h10m18 0h10v10m0 18v10h-10m-18 0h-10v-10"; // of a square, so as not to look like a point or a ring
const EDITS = {
  "+": { add: 1 },
  "=": { add: 1 }, // the same key, with no Shift
  "-": { add: -1 },
  l: { flip: true },
  delete: { remove: true },
  backspace: { remove: true },
  u: { undo: true },
};

function editOf({ key, shiftKey }) {
  if (key in WAYS) return { [shiftKey ? "move" : "go"]: WAYS[key] };
  if (key.toLowerCase() === "n") return { next: shiftKey ? -1 : 1 };
  return EDITS[key.toLowerCase()];
}

// oxlint-disable-next-line no-unused-vars -- the scripts are joined, and edits.js uses it
class Cursor {
  constructor(player) {
    const { words, controls, model } = player;
    this.player = player;
    this.keyed = false; // do the keys edit?
    this.at = null;
    this.unanswered = 0;
    this.button = button(null, words.edit, () => this.useKeys(!this.keyed), { class: "ab-edit-button", "aria-pressed": false, "aria-keyshortcuts": "E" });
    controls.ask.after(this.button);
    this.keys = element("div", null, { class: "ab-keys", hidden: "" }, words.editing);
    player.slots.before(this.keys);
    this.mark = element("path", element("svg"), { class: "ab-cursor" });
    model.on("msg:custom", (message) => message.action === "key" && this.receive(message));
  }

  useKeys(keyed) {
    const { player } = this;
    if (keyed === this.keyed) return;
    this.keyed = keyed;
    this.button.setAttribute("aria-pressed", keyed);
    this.keys.hidden = !keyed;
    player.voice.say("keys", keyed ? player.words.editing : player.words.stepping);
    if (keyed) player.probe.useKeys(false);
    if (keyed) this.send({}); // to hear where the cursor is
    player.root.focus({ preventScroll: true });
    player.soon();
  }

  // Returns whether the key was for the cursor.
  key(event) {
    if (event.key.toLowerCase() === "e" || (event.key === "Escape" && this.keyed)) {
      this.useKeys(!this.keyed);
      return true;
    }
    const edit = this.keyed && editOf(event);
    // A key that is held down must not run ahead of the training.
    if (edit && !(event.repeat && this.unanswered)) this.send(edit);
    return Boolean(edit);
  }

  send(edit) {
    this.unanswered++;
    this.player.model.send({ action: "key", ...edit });
  }

  receive({ cursor, said }) {
    if (!this.unanswered) return; // another view of this playground asked
    this.unanswered--;
    if (!cursor) return; // Python shows what went wrong
    this.at = cursor;
    this.player.voice.say("edit", said);
    this.draw();
  }

  draw() {
    const { main, ids } = this.player;
    if (!this.keyed || !this.at || !main) return this.mark.remove();
    const { px, py } = main.seat(ids.indexOf(this.at.id)) ?? main.pixelsOf(this.at);
    this.mark.setAttribute("d", `M${px - 19} ${py - 9}${CORNERS}`);
    if (this.mark.parentNode !== main.svg) main.svg.append(this.mark);
  }
}

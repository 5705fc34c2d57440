// Real Python, in a worker. It is loaded when first asked for, and can be stopped at any time.

const ASSETS = new URL(".", document.currentScript.src);

const python = {
  pieces: [],
  asked: {}, // for each piece that is on its way
  worker: null,
  ready: null,
  waiting: [], // for their answers, in order
  news: new EventTarget(), // "progress" as it loads, and "stopped"

  tell(name, detail) {
    this.news.dispatchEvent(new CustomEvent(name, { detail }));
  },

  // Stop does not wait for this. The pieces go on arriving, for the next try.
  async download() {
    const stopped = new Promise((stop) => this.news.addEventListener("stopped", stop, { once: true }));
    const missing = [...Array(PYTHON.pieces).keys()].filter((k) => !this.pieces[k]);
    const show = () => this.worker || this.tell("progress", { text: words.downloading, share: this.pieces.filter(Boolean).length / PYTHON.pieces });
    show();
    await Promise.race([stopped, Promise.all(missing.map((k) => this.piece(k).then(show)))]);
  },

  piece(k) {
    this.asked[k] ??= loadScript(new URL(`../python/${k}.js`, ASSETS)).finally(() => delete this.asked[k]);
    return this.asked[k];
  },

  // A page from a folder may start a worker only from a data: URL.
  start() {
    this.tell("progress", { text: words.starting });
    this.worker = new Worker(`data:text/javascript,${encodeURIComponent(PYTHON.worker)}`, { type: "module" });
    this.worker.addEventListener("message", ({ data }) => (data.failed ? this.stop(words.failed) : this.waiting.shift().answered(data)));
    this.worker.addEventListener("error", () => this.stop(words.failed));
    return this.ask({ pieces: this.pieces, language: document.documentElement.lang });
  },

  ask(message) {
    return new Promise((answered, failed) => {
      this.waiting.push({ answered, failed });
      this.worker.postMessage(message); // oxlint-disable-line unicorn/require-post-message-target-origin
    });
  },

  async call(...request) {
    const ready = (this.ready ??= this.download().then(() => this.ready === ready && this.start()));
    try {
      await ready;
    } catch (error) {
      if (this.ready === ready) this.ready = null; // so that a second try loads what is missing
      throw error;
    }
    if (this.ready !== ready) throw Error(words.stoppedEarly);
    if (request[1] === "run") this.tell("progress", { text: words.running });
    return JSON.parse(await this.ask(JSON.stringify(request)));
  },

  stop(why = words.stopped) {
    this.worker?.terminate();
    this.worker = null;
    this.ready = null;
    for (const { failed } of this.waiting.splice(0)) failed(Error(why));
    this.tell("stopped");
  },
};

window.pythonPiece = (k, text) => (python.pieces[k] = fromBase64(text));

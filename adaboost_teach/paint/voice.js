// What a screen reader is told. It waits for a pause, so that a drag or a run of keys is one announcement.

const PAUSE_MS = 350;
const TOPICS = ["keys", "edit", "step", "spot", "result"]; // in the order in which they are said

// oxlint-disable-next-line no-unused-vars -- the scripts are joined, and player.js uses it
class Voice {
  constructor(parent) {
    this.region = element("div", parent, { class: "ab-voice", "aria-live": "polite", "aria-atomic": true });
    this.news = {};
    this.known = { spot: "" };
  }

  // Later news of a topic takes the place of any that has not been said yet.
  say(topic, ...lines) {
    this.news[topic] = lines;
    write(this.region, ""); // or the same words twice would be no change
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      const said = TOPICS.flatMap((name) => this.news[name] ?? []).filter(Boolean);
      for (const line of said) element("div", this.region, {}, line);
      this.news = {};
    }, PAUSE_MS);
  }

  // Say how a thing stands if that has changed. How it stands at first is no news.
  follow(topic, ...lines) {
    const before = this.known[topic];
    this.known[topic] = lines.join();
    if (before !== undefined && before !== this.known[topic]) this.say(topic, ...lines);
  }
}

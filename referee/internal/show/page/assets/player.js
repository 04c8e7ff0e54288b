// The replay's controls, and its start.
"use strict";

const SPEEDS = [1, 2, 4, 8, 16, 32, 64, 256]; // turns a second

class Player {
  /** @param {Film} film */
  constructor(film) {
    const reel = (this.reel = new Reel(film));
    reel.seek(0);
    this.chosen = -1;
    this.animation = 0; // the request for its next frame, while it plays
    this.addressTimer = 0;
    this.scrubber = byId("scrubber", HTMLInputElement);
    this.scrubber.max = String(reel.last);
    this.playButton = byId("play", HTMLButtonElement);
    this.speed = byId("speed", HTMLSelectElement);
    this.speed.append(...SPEEDS.map((speed) => new Option(`${speed} turn${speed > 1 ? "s" : ""}/s`)));
    this.speed.selectedIndex = Math.min(countWhile(SPEEDS, (speed) => speed < 2 || reel.last / speed > 20), SPEEDS.length - 1);

    /** @param {number} frame */
    const stopAt = (frame) => this.stopAt(frame);
    this.board = new Board(byId("board", HTMLCanvasElement), reel);
    /** @param {number} seat */
    const choose = (seat) => this.choose(seat);
    /** @type {{draw(chosen: number): void}[]} */
    this.parts = [this.board, new Roster(reel, choose), new Log(reel, choose), new FaultList(reel, (frame) => this.showFault(frame))];
    this.parts.push(timeChart(byId("times", HTMLElement), reel, stopAt));
    if (film.measure) this.parts.push(valueChart(byId("values", HTMLElement), reel, stopAt));
    for (const name of new Set(film.curves.map((curve) => curve.name))) this.parts.push(new Plot(reel, name, stopAt));
    byId("fault", HTMLButtonElement).disabled = film.incidents.length === 0;
    byId("turn", HTMLElement).style.minWidth = `${7 + 2 * String(film.frames[reel.last].t).length}ch`;
    this.fit();
    this.listen();
    this.followAddress();
  }

  listen() {
    const { reel } = this;
    const buttons = {
      first: () => this.stopAt(0),
      back: () => this.stopAt(reel.at - 1),
      play: () => this.toggle(),
      next: () => this.stopAt(reel.at + 1),
      last: () => this.stopAt(reel.last),
      fault: () => this.nextFault(),
    };
    for (const [id, action] of Object.entries(buttons)) byId(id, HTMLButtonElement).addEventListener("click", action);
    const tenth = Math.ceil(reel.last / 10);
    /** @type {Record<string, (() => void) | undefined>} */
    const keys = {
      Home: buttons.first, ArrowLeft: buttons.back, " ": buttons.play, ArrowRight: buttons.next, End: buttons.last,
      "[": () => this.stopAt(reel.at - tenth), "]": () => this.stopAt(reel.at + tenth),
      "+": () => this.changeSpeed(1), "=": () => this.changeSpeed(1), "-": () => this.changeSpeed(-1),
      "!": buttons.fault,
    };
    addEventListener("keydown", (event) => {
      const action = keys[event.key];
      const pressesButton = event.key === " " && event.target instanceof HTMLButtonElement && !event.target.closest(".buttons");
      if (!action || pressesButton || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      action();
    });
    // After a click, space should play, and not press the same button again.
    addEventListener("click", (event) => {
      if (event.detail > 0 && document.activeElement instanceof HTMLButtonElement) document.activeElement.blur();
    });
    this.scrubber.addEventListener("input", () => this.stopAt(this.scrubber.valueAsNumber));
    addEventListener("hashchange", () => this.followAddress());
    for (const change of ["resize", "themechange"]) {
      addEventListener(change, () => {
        this.fit();
        this.draw();
      });
    }
  }

  fit() {
    this.board.fit();
    markTimeline(this.reel, (frame) => this.showFault(frame));
  }

  followAddress() {
    const turn = Number(addressSettings().get("turn"));
    this.stopAt(countWhile(this.reel.film.frames, (frame) => frame.t < turn));
  }

  /** @param {number} seat */
  choose(seat) {
    this.chosen = seat === this.chosen ? -1 : seat;
    this.draw();
  }

  /** @param {number} step */
  changeSpeed(step) {
    this.speed.selectedIndex = clamp(this.speed.selectedIndex + step, 0, SPEEDS.length - 1);
  }

  nextFault() {
    const { at, film } = this.reel;
    if (film.incidents.length > 0) this.showFault(nextFrameOf(film.incidents, at));
  }

  /** @param {number} frame */
  showFault(frame) {
    this.stopAt(frame);
    // Where the board stays in sight, the page can scroll to the whole account. Elsewhere the caption has its first line.
    const stage = byId("stage", HTMLElement);
    if (getComputedStyle(stage).position === "sticky") byId("notes", HTMLElement).scrollIntoView({ block: "nearest" });
  }

  /** @param {number} frame */
  stopAt(frame) {
    cancelAnimationFrame(this.animation);
    this.animation = 0;
    this.reel.seek(frame);
    this.draw();
    // Browsers limit how often the address may change.
    clearTimeout(this.addressTimer);
    this.addressTimer = setTimeout(() => {
      const hash = `#turn=${this.reel.frame.t}`;
      if (hash !== (location.hash || "#turn=0")) history.replaceState(null, "", hash);
    }, 300);
  }

  toggle() {
    const { reel } = this;
    if (this.animation) {
      this.stopAt(reel.at);
      return;
    }
    if (reel.at === reel.last) reel.seek(0);
    let position = reel.at;
    let before = performance.now();
    /** @param {number} now */
    const tick = (now) => {
      position += (clamp(now - before, 0, 250) / 1000) * SPEEDS[this.speed.selectedIndex]; // a hidden tab waits
      before = now;
      if (position >= reel.last) {
        this.stopAt(reel.last);
        return;
      }
      this.animation = requestAnimationFrame(tick);
      if (Math.floor(position) > reel.at) {
        reel.seek(Math.floor(position));
        this.draw();
      }
    };
    this.animation = requestAnimationFrame(tick);
    this.draw();
  }

  draw() {
    const { at, frame, film, last } = this.reel;
    for (const part of this.parts) part.draw(this.chosen);
    const where = `Turn ${frame.t} of ${film.frames[last].t}`;
    const caption = film.texts[frame.p ?? 0];
    const link = byId("turn", HTMLAnchorElement);
    link.textContent = where;
    link.href = `#turn=${frame.t}`;
    this.scrubber.value = String(at);
    this.scrubber.setAttribute("aria-valuetext", where);
    this.playButton.textContent = this.animation ? "Pause" : "Play";
    this.board.canvas.setAttribute("aria-label", `The board. ${where}. ${caption}`);
    this.drawCaption(at === last ? (byId("verdict", HTMLElement).textContent ?? "") : caption);
  }

  /** @param {string} text which comes after the turn's faults */
  drawCaption(text) {
    const { film } = this.reel;
    const incidents = film.incidents.slice(...this.reel.present(film.incidents, (incident) => incident.frame));
    const alerts = incidents.filter((incident) => incident.kind !== "out" || !text.endsWith(`: ${incident.text}`)).map((incident) => element("b", "", describeIncident(film, incident)));
    byId("caption", HTMLElement).replaceChildren(...alerts, text);
  }
}

new Player(JSON.parse(byId("film", HTMLScriptElement).text));

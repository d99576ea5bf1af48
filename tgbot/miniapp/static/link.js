// The connection to the bot, as protocol.py describes it. It mends itself, and loses no request.

const PING_MS = 2000;
const SILENCE_MS = 5000;
const LONGEST_PAUSE_MS = 2000;

const ADDRESS = new URL("../live", import.meta.url).href.replace("http", "ws");

export class Link {
  // `hello` gives the greeting. `onState` is told `online`, `offline`, or why the bot said goodbye.
  constructor(hello, { onView, onTell, onState }) {
    Object.assign(this, { hello, onView, onTell, onState, unanswered: new Map(), failures: 0 });
    setInterval(() => this.ping(), PING_MS);
    addEventListener("online", () => this.wanted && !this.online && this.open());
  }

  open() {
    this.close();
    this.wanted = true;
    this.heardAt = performance.now();
    const socket = (this.socket = new WebSocket(ADDRESS));
    socket.onopen = () => {
      socket.send(JSON.stringify({ do: "hello", ...this.hello() }));
      for (const { message } of this.unanswered.values()) socket.send(message);
    };
    socket.onmessage = ({ data }) => this.receive(JSON.parse(data));
    socket.onclose = () => this.retry();
  }

  close() {
    clearTimeout(this.timer);
    this.wanted = this.online = false;
    if (this.socket) Object.assign(this.socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.socket = null;
  }

  // Gives why the request was refused, or null once it is stored.
  ask(request) {
    const id = [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("-");
    const message = JSON.stringify({ ...request, id });
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(message);
    return new Promise((answer) => this.unanswered.set(id, { message, answer }));
  }

  receive(message) {
    this.heardAt = performance.now();
    if (message.is === "show") {
      this.failures = 0;
      if (!this.online) this.onState("online");
      this.online = true;
      this.onView(message.view);
    } else if (message.is === "done") {
      this.unanswered.get(message.id)?.answer(message.refusal ?? null);
      this.unanswered.delete(message.id);
    } else if (message.is === "tell") {
      this.onTell(message.text);
    } else if (message.is === "bye") {
      this.close();
      for (const { answer } of this.unanswered.values()) answer("");
      this.unanswered.clear();
      this.onState(message.why);
    }
  }

  ping() {
    if (!this.socket) return;
    if (performance.now() - this.heardAt > SILENCE_MS) this.retry();
    else if (this.online) this.socket.send('{"do":"ping"}');
  }

  retry() {
    this.close();
    this.wanted = true;
    this.onState("offline");
    const pauseMs = Math.min(LONGEST_PAUSE_MS, 200 * 2 ** this.failures++);
    this.timer = setTimeout(() => this.open(), pauseMs * (0.5 + Math.random() / 2));
  }
}

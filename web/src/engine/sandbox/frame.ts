/** One sandbox as the page sees it. All that it sends is checked here, before anything else reads it. */
import { PATIENCE_MS } from "../protocol";
import { bootMessage, workerScript } from "./files";
import frameUrl from "./frame.html?url";
import type { SandboxBoot, SandboxCall } from "./protocol";

const MAX_REPLY = 32 * 2 ** 20;
/** Python cuts the output off at a tenth of this, so only forged messages reach it. */
const MAX_OUTPUT = 200_000;
const MAX_MESSAGE = 4000;
/** Deeply nested JSON would kill the ordinary Python that reads it next. */
const MAX_DEPTH = 16;

const CRASHED =
  "Python stopped unexpectedly, perhaps for lack of memory. Your code is safe, and the next run starts clean.";
const UNREADABLE = "The code sent back something that is too large or is not a result, so it was stopped.";
const UNLOADED = "Python could not start. Check your connection, close other tabs, and try again.";

/** Why a run gave no result. `line` is the line of the user's code that is at fault. */
export class CodeError extends Error {
  override readonly name = "CodeError";

  constructor(
    message: string,
    readonly kind: "code" | "time" | "crash" | "unloaded",
    readonly line?: number,
  ) {
    super(message);
  }
}

const isShallow = (value: unknown, room: number): boolean =>
  typeof value !== "object" ||
  value === null ||
  (room > 0 && Object.values(value).every((item) => isShallow(item, room - 1)));

interface Reply {
  value?: unknown;
  error?: unknown;
  line?: unknown;
}

function parsed(text: unknown): Reply | undefined {
  if (typeof text !== "string" || text.length > MAX_REPLY) return undefined;
  try {
    const reply = JSON.parse(text);
    return typeof reply === "object" && reply !== null && isShallow(reply, MAX_DEPTH) ? reply : undefined;
  } catch {
    return undefined;
  }
}

interface Pending {
  resolve(value: unknown): void;
  reject(error: CodeError): void;
  onOutput?(text: string): void;
  printed: number;
}

export class SandboxFrame {
  readonly ready: Promise<void>;
  /** It cannot be made clean again, so the next run needs another. */
  isSpoiled = false;
  isClosed = false;
  private readonly element = document.createElement("iframe");
  private readonly channel = new MessageChannel();
  private readonly faults = new MessageChannel();
  private pending?: Pending;

  constructor() {
    this.channel.port1.onmessage = ({ data }) => this.receive(data);
    this.faults.port1.onmessage = () => this.close();
    this.ready = this.boot().catch(() => {
      this.close();
      throw new CodeError(UNLOADED, "unloaded");
    });
    this.ready.catch(console.debug);
  }

  /** One call at a time. */
  send(message: SandboxBoot | SandboxCall, onOutput?: Pending["onOutput"]): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.isClosed) throw new CodeError(CRASHED, "crash");
      this.pending = { resolve, reject, onOutput, printed: 0 };
      this.channel.port1.postMessage(message);
    });
  }

  /** Removing the frame ends its worker, even in an endless loop. */
  close(reason = new CodeError(CRASHED, "crash")): void {
    this.isSpoiled = this.isClosed = true;
    this.channel.port1.close();
    this.faults.port1.close();
    this.element.remove();
    this.pending?.reject(reason);
    this.pending = undefined;
  }

  private async boot(): Promise<void> {
    const { element } = this;
    const loaded = new Promise((resolve, reject) => {
      element.onload = resolve;
      setTimeout(reject, PATIENCE_MS);
    });
    document.body.append(Object.assign(element, { src: frameUrl, hidden: true, title: "Sandbox" }));
    const [script, message] = await Promise.all([workerScript(), bootMessage(), loaded]);
    // An opaque origin has no name to address.
    element.contentWindow?.[0].postMessage(script, "*", [this.channel.port2, this.faults.port2]);
    const timer = setTimeout(() => this.close(), 2 * PATIENCE_MS);
    await this.send(message).finally(() => clearTimeout(timer));
  }

  private receive(message: Record<string, unknown> | null): void {
    const { pending } = this;
    const { type, text, isSpoiled } = message ?? {};
    if (!pending || type === "failed") {
      this.close();
    } else if (type === "output" && typeof text === "string" && pending.printed + text.length < MAX_OUTPUT) {
      pending.printed += text.length + 1;
      pending.onOutput?.(text);
    } else {
      const reply = type === "reply" && parsed(text);
      if (!reply) this.close(new CodeError(UNREADABLE, "crash"));
      else this.settle(pending, reply, isSpoiled !== false);
    }
  }

  private settle({ resolve, reject }: Pending, { value, error, line }: Reply, isSpoiled: boolean): void {
    this.pending = undefined;
    this.isSpoiled ||= isSpoiled;
    const place = typeof line === "number" && Number.isInteger(line) && line > 0 ? line : undefined;
    if (typeof error === "string") reject(new CodeError(error.slice(0, MAX_MESSAGE), "code", place));
    else resolve(value);
  }
}

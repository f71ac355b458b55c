/** Sentence vectors for the workers. The page owns them, so no text is encoded twice, whichever worker needs it. */
import { type CallOptions, EngineError, encoderFiles as encoder, engine } from "../../engine/client";
import type { EncodingPlan } from "../../engine/messages";
import { bytesToDownload, loadFiles } from "./files";
import { storedVectors, storeVectors } from "./stored";

/** Enough calls to keep every worker busy. */
const AT_ONCE = 8;

const known = new Map<string, Float32Array>();
/** The texts whose estimate the user has accepted. */
const accepted = new Set<string>();
/** Calls that need the same texts take turns, and the later ones find them done. */
let turn: Promise<unknown> = Promise.resolve();

const unknownOf = (texts: string[]) => texts.filter((text) => !known.has(text));

/** `args` are those of the call that needs the vectors. Its settings decide which other ways on are offered. */
export async function vectorsFor(wanted: string[], args: object, options: CallOptions) {
  const texts = [...new Set(wanted)];
  if (unknownOf(texts).length > 0) {
    const own = turn.then(() => obtain(unknownOf(texts), args, options));
    turn = own.catch(() => undefined);
    await unlessAborted(own, options.signal);
  }
  const width = known.get(texts[0])?.length ?? 0;
  const values = new Float32Array(texts.length * width);
  for (const [index, text] of texts.entries()) values.set(known.get(text) ?? [], index * width);
  return { texts, values };
}

function unlessAborted(work: Promise<void>, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal?.reason);
    signal?.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}

async function obtain(lacking: string[], args: object, options: CallOptions): Promise<void> {
  const stored = encoder && (await storedVectors(encoder.weights.sha256, lacking));
  for (const [index, vector] of stored?.entries() ?? []) if (vector) known.set(lacking[index], vector);
  const texts = unknownOf(lacking);
  if (texts.length === 0) return;
  const { settings = {} } = args as { settings?: Record<string, string> };
  const download = encoder && (await bytesToDownload(encoder));
  const request = { texts, settings, workers: engine.mostWorkers(), download };
  // This refuses if the site has no encoder.
  const plan = await engine.call("plan_encoding", request, { signal: options.signal });
  if (plan.question && !texts.every((text) => accepted.has(text))) {
    const accept = () => {
      for (const text of texts) accepted.add(text);
    };
    const details = { prompt: true, cures: plan.cures, accept };
    throw new EngineError({ kind: "estimate", message: plan.question, details });
  }
  try {
    if (encoder) await encode(texts, plan, await loadFiles(encoder, options), options);
  } finally {
    engine.doing.value = "";
  }
}

async function encode(
  texts: string[],
  plan: EncodingPlan,
  files: { weights: string; vocabulary: string },
  { signal, onProgress }: CallOptions,
): Promise<void> {
  const waiting = [...plan.batches];
  const began = performance.now();
  let [count, share] = [0, 0];
  const report = () => {
    // The estimate gives way to the speed that this device shows.
    const elapsed = (performance.now() - began) / 1000;
    const seconds = elapsed > 10 && share > 0 ? elapsed / share : plan.seconds;
    const done = `${count.toLocaleString("en")} of ${texts.length.toLocaleString("en")}`;
    engine.doing.value = `Encoding texts: ${done}, ${timeLeft(seconds * (1 - share))} left`;
    onProgress?.(share);
  };
  const work = async () => {
    for (let batch = waiting.pop(); batch; batch = waiting.pop()) {
      const own = batch.rows.map((row) => texts[row]);
      const values = await engine.call(
        "encode_texts",
        { ...files, texts: own },
        { signal, background: true },
      );
      const width = values.length / own.length;
      const vectors = own.map((_, index) =>
        Float32Array.from(values.slice(index * width, (index + 1) * width)),
      );
      for (const [index, text] of own.entries()) known.set(text, vectors[index]);
      count += own.length;
      share += batch.share;
      report();
      await storeVectors(encoder?.weights.sha256 ?? "", own, vectors);
    }
  };
  report();
  const stopOthers = (cause: unknown) => {
    waiting.length = 0;
    throw cause;
  };
  // All must have ended before the next turn begins, or it would encode their texts again.
  const ends = await Promise.allSettled(Array.from({ length: AT_ONCE }, () => work().catch(stopOthers)));
  for (const end of ends) if (end.status === "rejected") throw end.reason;
}

const timeLeft = (seconds: number) =>
  seconds < 55 ? `${Math.max(5, Math.ceil(seconds / 5) * 5)} s` : `${Math.round(seconds / 60)} min`;

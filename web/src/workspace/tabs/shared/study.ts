/** A study of pyml/workbench/calls/studies.py: its many fits go to whichever worker is free, under one progress bar. */
import { useSignal } from "@preact/signals";
import { type ArgumentsOf, type Exactly, engine, type ResultOf } from "../../../engine/client";
import type { Comparison, Plot, StudyName, Tuning } from "../../../engine/messages";
import { asEngineError, type Job, type Query, useWork } from "../../../state/query";
import type { Settings } from "../../../state/store";

/** How often a long study shows what it has so far. */
const INTERIM_MS = 900;
const MOST_REMEMBERED = { run_trial: 1500, thumbnail: 60 };

type Method = keyof typeof MOST_REMEMBERED;
type Fault = { fault: string };

/** Which of the results of `conclude_study` each study has. */
interface Conclusions {
  compare: Comparison;
  tune: Tuning;
  learning_curve: Plot | null;
}

export interface Findings<T> {
  conclusion: T;
  /** Null for one that has not come yet. */
  thumbnails: (Plot | Fault | null)[];
  /** The data is large, and the user has not asked for the work yet. */
  isWaiting: boolean;
}

/** Finished calls, oldest first: a change repeats only the fits that it touches, and Stop loses none. */
const remembered = { run_trial: new Map<string, unknown>(), thumbnail: new Map<string, unknown>() };

export class Piece<M extends Method> {
  result: ResultOf<M> | Fault | null;
  share = 0;
  private readonly key: string;

  constructor(
    private readonly method: M,
    private readonly args: Exactly<M, ArgumentsOf<M>>,
  ) {
    this.key = JSON.stringify(args);
    this.result = (remembered[method].get(this.key) as ResultOf<M> | undefined) ?? null;
  }

  async run(signal: AbortSignal, onProgress: () => void): Promise<void> {
    const advance = (share: number) => {
      this.share = share;
      onProgress();
    };
    try {
      const options = { signal, onProgress: advance, background: true };
      this.result = await engine.call<M, ArgumentsOf<M>>(this.method, this.args, options);
      const memory = remembered[this.method].set(this.key, this.result);
      if (memory.size > MOST_REMEMBERED[this.method]) memory.delete(memory.keys().next().value ?? "");
    } catch (cause) {
      signal.throwIfAborted();
      // This is a question for the user, and no outcome of the fit.
      if (asEngineError(cause).kind === "estimate") throw cause;
      this.result = { fault: asEngineError(cause).message };
    }
    advance(1);
  }
}

/** Runs pieces side by side, and calls `onInterim` now and then when more of them have finished. */
export async function runPieces(
  open: (Piece<"run_trial"> | Piece<"thumbnail">)[],
  { signal, onProgress }: Job,
  onInterim: () => Promise<void>,
): Promise<void> {
  const report = () => onProgress(open.reduce((sum, piece) => sum + piece.share, 0) / open.length);
  const all = Promise.all(open.map((piece) => piece.run(signal, report)));
  const pause = () => new Promise<false>((resolve) => setTimeout(resolve, INTERIM_MS, false));
  let shown = -1;
  while (!(await Promise.race([all, pause()]))) {
    const finished = open.filter((piece) => piece.result !== null).length;
    if (finished > shown) await onInterim();
    shown = finished;
  }
}

async function conduct<T>(
  request: { name: StudyName; settings: Settings },
  mayBeLong: boolean,
  { signal, onProgress }: Job,
  onInterim: (findings: Findings<T>) => void,
): Promise<Findings<T>> {
  const agenda = await engine.call("plan_study", request, { signal });
  const batches = agenda.batches.map((batch) => batch.map((trial) => new Piece("run_trial", trial)));
  const thumbnails = agenda.thumbnails.map((settings) => new Piece("thumbnail", { settings }));
  const open = batches
    .flatMap((batch, index) => [...batch, ...thumbnails.slice(index, index + 1)])
    .filter((piece) => piece.result === null);
  const isWaiting = agenda.is_large && !mayBeLong && open.length > 0;
  const findings = async () => {
    const outcomes = batches.map((batch) => batch.map((piece) => piece.result));
    const conclusion = (await engine.call("conclude_study", { ...request, outcomes }, { signal })) as T;
    return { conclusion, thumbnails: thumbnails.map((piece) => piece.result), isWaiting };
  };
  if (isWaiting) {
    engine.expect(open.length);
    return findings();
  }
  await runPieces(open, { signal, onProgress }, async () => onInterim(await findings()));
  return findings();
}

/** The outcomes that are known without a fit. A study that cannot be planned has none. */
export async function finishedTrials(name: StudyName, settings: Settings, { signal }: Job) {
  const agenda = await engine.call("plan_study", { name, settings }, { signal }).catch(() => undefined);
  signal.throwIfAborted();
  return agenda?.batches.map((batch) => batch.map((trial) => new Piece("run_trial", trial).result)) ?? [];
}

export interface StudyQuery<T> extends Query<Findings<T>> {
  /** It outlasts a Stop, so that the menus in it stay. */
  lastConclusion?: T;
}

/** Runs a study whenever its settings change. On large data it only plans, unless it `mayBeLong`. */
export function useStudy<Name extends StudyName>(
  name: Name,
  settings: Settings | undefined,
  mayBeLong: boolean,
): StudyQuery<Conclusions[Name]> {
  type Found = Findings<Conclusions[Name]>;
  const key = settings && JSON.stringify([name, settings, mayBeLong]);
  const latest = useSignal<{ key?: string; findings: Found } | undefined>(undefined);
  const query = useWork(key, async (job) => {
    const show = (findings: Found) => {
      latest.value = { key, findings };
    };
    show(await conduct({ name, settings: settings ?? {} }, mayBeLong, job, show));
  });
  const isCurrent = key !== undefined && latest.value?.key === key;
  // Findings for other settings may stay up while new ones are on their way, but not beside a fault or a Stop.
  const isOver = !query.isStale && (!!query.error || (query.isStopped && !isCurrent));
  return {
    ...query,
    value: isOver ? undefined : latest.value?.findings,
    lastConclusion: query.error ? undefined : latest.value?.findings.conclusion,
    isStale: query.isStale && !isCurrent,
  };
}

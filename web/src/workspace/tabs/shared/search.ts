/** Running the search for the best model. */
import { engine } from "../../../engine/client";
import type { Leaderboard } from "../../../engine/messages";
import type { Job } from "../../../state/query";
import type { Settings } from "../../../state/store";
import { Piece, runPieces } from "./study";

/** Runs one round after another. Unless it `mayFit`, it goes only as far as remembered fits reach. */
export async function search(settings: Settings, mayFit: boolean, job: Job, show = (_: Leaderboard) => {}) {
  let batches: Piece<"run_trial">[][] = [];
  const outcomes = () => batches.map((batch) => batch.map((piece) => piece.result));
  const standing = () =>
    engine.call("search_models", { settings, outcomes: outcomes() }, { signal: job.signal });
  let board = await standing();
  while (!board.is_finished) {
    const added = board.batches
      .slice(batches.length)
      .map((all) => all.map((one) => new Piece("run_trial", one)));
    const open = added.flat().filter((piece) => piece.result === null);
    batches = [...batches, ...added];
    if (open.length > 0 && !mayFit) return { board: await standing(), outcomes: outcomes() };
    if (open.length > 0) show(board);
    const [start, end] = board.span;
    const onProgress = (share: number) => job.onProgress(start + share * (end - start));
    await runPieces(open, { ...job, onProgress }, async () => show(await standing()));
    board = await standing();
  }
  return { board, outcomes: outcomes() };
}

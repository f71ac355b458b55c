/** The search for the best model: its leaderboard as it fills, and its winner in the workspace at the end. */
import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { Leaderboard } from "../../../engine/messages";
import { useWork } from "../../../state/query";
import { groupOf, only, type Settings, SHOWING, unsetting, useStore } from "../../../state/store";
import { request, searchKey, searchSettings } from "../../shared/bestModel";
import { belongsToModel } from "../../shared/setup";
import { Trouble } from "../../shared/Trouble";
import { Menus } from "../shared/Menus";
import { search } from "../shared/search";
import { Standings } from "./Standings";
import { Tools } from "./Tools";

/** `request` belongs to this search while it is set; the search then ends by taking its best model. */
function useSearch() {
  const store = useStore();
  const key = searchKey(store.settings.value);
  const isWanted = request.value?.key === key;
  const mayFit = isWanted && !request.value?.isStopped;
  const latest = useSignal<{ key: string; board: Leaderboard } | undefined>(undefined);
  const query = useWork(JSON.stringify([key, mayFit]), async (job) => {
    const show = (board: Leaderboard) => {
      latest.value = { key, board };
    };
    const { board } = await search(searchSettings(store.settings.peek()), mayFit, job, show);
    show(board);
    return board;
  });
  useEffect(() => {
    if (!isWanted || query.isStale) return;
    request.value = query.isStopped && mayFit ? { key, isStopped: true } : undefined;
    if (query.value?.best) store.change(taking(store.settings.peek(), query.value.best));
  }, [isWanted, query.isStale, query.isStopped, query.value]);
  const board = latest.value?.key === key && !query.error ? latest.value.board : undefined;
  return { query, board, isRunning: isWanted };
}

const taking = (settings: Settings, own: Settings) => ({ ...unsetting(settings, belongsToModel), ...own });

function isInUse(settings: Settings, own: Settings): boolean {
  const now = Object.entries(only(settings, (key) => belongsToModel(key) && !SHOWING.includes(groupOf(key))));
  return (
    now.length > 0 && now.length === Object.keys(own).length && now.every(([key, text]) => own[key] === text)
  );
}

function statusOf(board: Leaderboard, isRunning: boolean): string {
  if (board.is_finished) return board.status;
  if (isRunning) return `${board.status} Stop keeps the best model so far.`;
  const next = "Press “Find the best model”";
  return board.best ? `The search is not finished. ${next} to continue it.` : `${next} to start the search.`;
}

export function Search() {
  const settings = useStore().settings.value;
  const { query, board, isRunning } = useSearch();
  const section = useRef<HTMLDivElement>(null);
  const hasBoard = !!board;
  useEffect(() => {
    if (isRunning && hasBoard) section.current?.scrollIntoView({ block: "nearest" });
  }, [isRunning, hasBoard]);
  const standings = board?.standings.map((standing) => {
    const is_current = isInUse(settings, standing.settings);
    const canTake = standing.model && !standing.fault && !is_current;
    return { ...standing, is_current, take: canTake ? taking(settings, standing.settings) : undefined };
  });
  return (
    <div ref={section} class="comparison search" data-search={isRunning ? "running" : "idle"}>
      <Tools>
        <Menus controls={board?.controls ?? []} />
      </Tools>
      {query.error && <Trouble query={query} />}
      {board && standings && (
        <>
          <p class="finding" role="status" data-finding>
            {statusOf(board, isRunning)}
          </p>
          <div>
            <Standings standings={standings} metrics={board.metrics} has_folds />
            <p class="hint tab-note">{board.method}</p>
          </div>
        </>
      )}
    </div>
  );
}

import type { Grid } from "../engine/messages";
import { pressableRow, RowButton, type RowInteraction } from "./RowButton";

/** A name such as origin_Europe may go on to a second line after an underscore. */
const breakable = (text: string) =>
  text.split(/(?<=_)/).flatMap((part, index) => (index ? [<wbr key={index} />, part] : part));

export function GridChart({ grid, ...interaction }: { grid: Grid } & RowInteraction) {
  const hasButtons = grid.row_ids && interaction.onRow;
  const align = (column: number) => (column < grid.text_columns ? undefined : "number");
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
    <section class="scrolls" tabIndex={0} aria-label={grid.summary}>
      <table class="grid">
        <thead>
          <tr>
            {grid.header.map((title, column) => (
              <th key={column} class={align(column)}>
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {grid.rows.map((cells, row) => (
            <tr key={row} {...pressableRow(grid.row_ids?.[row], interaction)}>
              {cells.map((cell, column) => (
                <td key={column} class={align(column)}>
                  {hasButtons && column === 0 ? <RowButton>{cell}</RowButton> : breakable(cell)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

import type { Grid } from "../engine/messages";

export function GridChart({ grid }: { grid: Grid }) {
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
            <tr key={row}>
              {cells.map((cell, column) => (
                <td key={column} class={align(column)}>
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

import type { AxesMenu } from "../../engine/messages";
import { useStore } from "../../state/store";

/** Which two columns the main picture shows, or their projection. */
export function AxesPicker({ axes }: { axes: AxesMenu }) {
  const store = useStore();
  const { columns, target, can_project, projected, x, y } = axes;
  const menu = (side: "x" | "y", label: string, names: string[]) => {
    const [own, other] = side === "x" ? [x, y] : [y, x];
    const choose = (name: string) => {
      const partner = name === other ? own : other;
      const [across, up] = side === "x" ? [name, partner] : [partner, name];
      store.change({ "view.x": across, "view.y": up, "view.frame": null });
    };
    return (
      <label>
        {label}
        <select
          data-param={`view.${side}`}
          value={own}
          onChange={(event) => choose(event.currentTarget.value)}
        >
          {names.map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
      </label>
    );
  };
  const upright = target ? [...columns, target] : columns;
  return (
    <div class="axes-picker">
      {can_project && columns.length > 0 && (
        <select
          data-param="view.axes"
          aria-label="Axes"
          value={projected ? "pca" : "columns"}
          onChange={(event) => store.change({ "view.axes": event.currentTarget.value, "view.frame": null })}
        >
          <option value="columns">Features</option>
          <option value="pca">PCA</option>
        </select>
      )}
      {!projected && upright.length > 2 && (
        <div class="axes-columns">
          {menu("x", "Across", columns)}
          {menu("y", "Up", upright)}
        </div>
      )}
    </div>
  );
}

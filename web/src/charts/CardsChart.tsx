/** A card for each group of rows. Where the picture takes changes, each card can be given a name. */
import { useState } from "preact/hooks";
import type { Card, Cards } from "../engine/messages";
import type { Interaction } from "./interaction";
import { Swatch } from "./Legend";
import "./cards.css";

function Title({ card, onName }: { card: Card; onName?(name: string): void }) {
  const [isEditing, setEditing] = useState(false);
  const finish = (input: HTMLInputElement) => {
    setEditing(false);
    if (input.value.trim() !== card.name) onName?.(input.value.trim());
  };
  return (
    <div class="group-title">
      <Swatch tone={card.tone} />
      {isEditing ? (
        <input
          ref={(input) => input?.focus()}
          onFocus={(event) => event.currentTarget.select()}
          aria-label={`Name of ${card.title}`}
          defaultValue={card.name}
          maxLength={60}
          onBlur={(event) => finish(event.currentTarget)}
          onKeyDown={({ key, currentTarget }) => {
            if (key === "Escape") currentTarget.value = card.name;
            if (key === "Escape" || key === "Enter") currentTarget.blur();
          }}
        />
      ) : (
        <h4>{card.title}</h4>
      )}
      {onName && !isEditing && (
        <button
          type="button"
          class="quiet"
          aria-label={`Name ${card.title}`}
          onClick={() => setEditing(true)}
        >
          Name
        </button>
      )}
    </div>
  );
}

export function CardsChart({ picture, onPick }: { picture: Cards } & Interaction) {
  const naming = (named: Card) => (name: string) => {
    const names = picture.cards.map((card) => (card === named ? name : card.name));
    onPick?.({ [picture.names_key]: names.some(Boolean) ? JSON.stringify(names) : null });
  };
  return (
    <ul class="groups">
      {picture.cards.map((card, index) => (
        <li key={index}>
          <Title card={card} onName={onPick && naming(card)} />
          <p class="hint">{card.subtitle}</p>
          {card.traits.length === 0 && <p>Close to the mean of all rows.</p>}
          <dl>
            {card.traits.map(({ label, own, overall, is_higher }) => (
              <div key={label}>
                <dt>
                  <span aria-hidden="true">{is_higher ? "↑" : "↓"}</span> {label}
                </dt>
                <dd>
                  <b>{own}</b> <span>against {overall}</span>
                </dd>
              </div>
            ))}
          </dl>
        </li>
      ))}
    </ul>
  );
}

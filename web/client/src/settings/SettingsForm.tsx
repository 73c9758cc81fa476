import { Segmented } from "../ui/Segmented";
import { Switch } from "./Switch";
import { changeSettings, settings } from "./settings";

const GROUPS = [
  [
    "Table",
    [
      ["calm", "Calm table", "Hides the race and the board while you play."],
      ["oneRow", "One row of piles", "On every screen. The cards are narrower."],
      ["leftHanded", "Left-handed layout", "Puts the stock on the left."],
      ["sound", "Sound", undefined],
    ],
  ],
  [
    "Moves",
    [
      ["autoplay", "Autoplay", "A click sends a card to its place. When off, drag it."],
      ["autoComplete", "Auto complete", "Plays out a game that can no longer be lost."],
      ["safeMoves", "Safe moves", "Sends home the cards that nothing can need."],
    ],
  ],
  [
    "Cards",
    [
      [
        "lightNext",
        "Light the next cards",
        "Those that the foundations need. A tap on the foundations switches it too.",
      ],
      ["suitColours", "A colour for each suit", "Green clubs and blue diamonds, in the games built in suit."],
      ["fourColour", "Four-colour deck", "Orange diamonds and blue clubs, wherever else the deck is red and black."],
    ],
  ],
] as const;

const THEMES = [
  ["system", "System"],
  ["light", "Light"],
  ["dark", "Dark"],
] as const;

export function SettingsForm() {
  const chosen = settings.value;
  return (
    <div class="settings">
      <div class="row spread">
        <b>Theme</b>
        <Segmented
          label="Theme"
          options={THEMES}
          value={chosen.theme}
          onChange={(theme) => changeSettings({ theme })}
        />
      </div>
      {GROUPS.map(([title, switches]) => (
        <section key={title} class="settings">
          <h3 class="eyebrow">{title}</h3>
          {switches.map(([key, label, about]) => (
            <Switch
              key={key}
              label={label}
              about={about}
              on={chosen[key]}
              onChange={(on) => changeSettings({ [key]: on })}
            />
          ))}
        </section>
      ))}
    </div>
  );
}

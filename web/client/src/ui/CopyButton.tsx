import { useEffect, useState } from "preact/hooks";

interface Props {
  text: string;
  label: string;
  class?: string;
}

export function CopyButton({ text, label, class: classes = "button" }: Props) {
  const [outcome, setOutcome] = useState<string>();

  useEffect(() => {
    const timer = setTimeout(() => setOutcome(undefined), 2000);
    return () => clearTimeout(timer);
  }, [outcome]);

  return (
    <button
      type="button"
      class={classes}
      aria-live="polite"
      onClick={async (event) => setOutcome((await copy(text, event.currentTarget)) ? "Copied" : "Could not copy")}
    >
      {outcome ?? label}
    </button>
  );
}

async function copy(text: string, button: HTMLElement): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Over plain http there is no clipboard API. The field goes beside the button because all else may be inert.
    const field = Object.assign(document.createElement("textarea"), { value: text, className: "visually-hidden" });
    button.after(field);
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    button.focus();
    return copied;
  }
}

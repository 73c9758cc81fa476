import type { Passage } from "./guides";

export function Passages({ passages }: { passages: Passage[] }) {
  return (
    <>
      {passages.map(([heading, text]) => (
        <section key={heading}>
          <h3>{heading}</h3>
          <p>{text}</p>
        </section>
      ))}
    </>
  );
}

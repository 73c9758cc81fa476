import { sentence } from "./words";

/** Says why something failed, if it did. */
export function Alert({ message }: { message?: string }) {
  if (!message) return null;
  return (
    <p class="notice error" role="alert">
      {sentence(message)}
    </p>
  );
}

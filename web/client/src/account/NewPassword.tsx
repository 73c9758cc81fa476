import { Field } from "../ui/Form";

export function NewPassword({ label }: { label: string }) {
  return (
    <Field
      label={label}
      name="password"
      secret
      autocomplete="new-password"
      minLength={8}
      help="At least 8 characters."
    />
  );
}

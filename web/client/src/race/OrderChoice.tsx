import type { Order } from "../api/messages";
import { Segmented } from "../ui/Segmented";

const orders = [
  ["time", "By time"],
  ["moves", "By moves"],
] as const;

export function OrderChoice({ by, onChange }: { by: Order; onChange(by: Order): void }) {
  return <Segmented label="Order" options={orders} value={by} onChange={onChange} />;
}

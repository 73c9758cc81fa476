import { addMonths, formatMonth } from "../ui/days";
import { Stepper } from "../ui/Stepper";

interface Props {
  month: string;
  first?: string;
  last: string;
  link(month: string): string;
}

export function MonthStepper({ month, first = "", last, link }: Props) {
  return (
    <Stepper
      what="month"
      previous={month > first && link(addMonths(month, -1))}
      next={month < last && link(addMonths(month, 1))}
    >
      {formatMonth(month)}
    </Stepper>
  );
}

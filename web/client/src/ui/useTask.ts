import { useState } from "preact/hooks";

/** Runs what a button asked for, and holds whether it is under way and why it failed. */
export function useTask() {
  const [state, setState] = useState<{ busy: boolean; error?: string }>({ busy: false });

  async function run(task: () => Promise<unknown>) {
    setState({ busy: true });
    try {
      await task();
      setState({ busy: false });
    } catch (error) {
      setState({ busy: false, error: (error as Error).message });
    }
  }
  return { ...state, run };
}

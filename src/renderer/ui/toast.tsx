import { CircleAlert, X } from 'lucide-react';
import { useEffect, useState } from 'react';
import { create } from 'zustand';
import { Button, IconButton } from './Button.tsx';
import styles from './toast.module.css';

interface Toast {
  message: string;
  action?: { label: string; run(): unknown };
  failed?: boolean;
}

/** One at a time: an older toast's Undo would take back the newer edit. */
const useToast = create<{ shown: Toast | null }>(() => ({ shown: null }));
const dismiss = () => useToast.setState({ shown: null });

export function toast(message: string, options?: Omit<Toast, 'message'>): void {
  useToast.setState({ shown: { message, ...options } });
}

export function toastError(error: unknown): void {
  toast(error instanceof Error ? error.message : String(error), { failed: true });
}

function Shown({ shown }: { shown: Toast }) {
  const [held, setHeld] = useState(false);
  useEffect(() => {
    if (held) return;
    const timer = setTimeout(dismiss, shown.failed ? 15_000 : 5000);
    return () => clearTimeout(timer);
  }, [shown, held]);
  const { message, action, failed } = shown;
  return (
    <div className={styles.toast} onPointerEnter={() => setHeld(true)} onPointerLeave={() => setHeld(false)}>
      {failed && <CircleAlert />}
      <p>{message}</p>
      {action && (
        <Button
          variant="quiet"
          className={styles.action}
          preventFocusOnPress
          onPress={() => {
            dismiss();
            action.run();
          }}
        >
          {action.label}
        </Button>
      )}
      <IconButton icon={X} label="Dismiss" small preventFocusOnPress onPress={dismiss} />
    </div>
  );
}

export function ToastHost() {
  const { shown } = useToast();
  return (
    <div className={styles.host} role="status" aria-label="Messages" data-theme="dark" data-react-aria-top-layer>
      {shown && <Shown shown={shown} />}
    </div>
  );
}

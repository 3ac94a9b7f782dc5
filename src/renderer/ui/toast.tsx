import { CircleAlert, X } from 'lucide-react';
import { useEffect, useLayoutEffect, useRef, useState } from 'react';
import { create } from 'zustand';
import { Button, IconButton } from './Button.tsx';
import styles from './toast.module.css';
import { useSize } from './useSize.ts';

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

type Place = 'sidebar' | 'foot';

const useRooms = create<Record<Place, number> & { height: number }>(() => ({ sidebar: 0, foot: 0, height: 0 }));

/** A dialog's room goes before the sidebar's, which lies behind it. With no room, the message floats. */
const usePlace = () => useRooms(({ sidebar, foot }) => (foot > 0 ? 'foot' : sidebar > 0 ? 'sidebar' : undefined));

/** The last child of a column that reaches the window's foot. It makes way, so that a message covers nothing. */
export function ToastRoom({ place }: { place: Place }) {
  useLayoutEffect(() => {
    const count = (change: number) => useRooms.setState((rooms) => ({ [place]: rooms[place] + change }));
    count(1);
    return () => count(-1);
  }, [place]);
  const height = useRooms((rooms) => rooms.height);
  return usePlace() === place && height > 0 && <div className={styles.room} style={{ height }} />;
}

function Shown({ shown }: { shown: Toast }) {
  const [held, setHeld] = useState(false);
  useEffect(() => {
    if (held) return;
    const timer = setTimeout(dismiss, shown.failed ? 15_000 : 5000);
    return () => clearTimeout(timer);
  }, [shown, held]);
  const element = useRef<HTMLDivElement>(null);
  const { height } = useSize(element);
  useLayoutEffect(() => {
    useRooms.setState({ height });
    return () => useRooms.setState({ height: 0 });
  }, [height]);
  const { message, action, failed } = shown;
  return (
    <div
      ref={element}
      className={styles.toast}
      onPointerEnter={() => setHeld(true)}
      onPointerLeave={() => setHeld(false)}
    >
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
  const place = usePlace();
  return (
    <div
      className={styles.host}
      role="status"
      aria-label="Messages"
      data-place={place}
      data-theme="dark"
      data-react-aria-top-layer
    >
      {shown && <Shown shown={shown} />}
    </div>
  );
}

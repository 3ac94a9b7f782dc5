import { X } from 'lucide-react';
import { type ReactNode, Suspense, useEffect, useEffectEvent, useLayoutEffect, useRef } from 'react';
import * as Aria from 'react-aria-components';
import { create } from 'zustand';
import { IconButton } from './Button.tsx';
import styles from './Dialog.module.css';
import { classes } from './format.ts';
import { ToastRoom } from './toast.tsx';

interface Props {
  title: string;
  onClose(): void;
  /** Called on Enter in a field, and by a button of type `submit`. */
  onSubmit?(): void;
  size?: 'small' | 'medium' | 'large';
  /** The buttons at the foot. */
  actions?: ReactNode;
  children: ReactNode;
}

/** A focused button that gives way to another, as Download does to Cancel, must not take the keyboard with it. */
function holdFocus(dialog: HTMLElement | null) {
  if (!dialog) return;
  const observer = new MutationObserver(() => document.activeElement === document.body && dialog.focus());
  observer.observe(dialog, { childList: true, subtree: true });
  return () => observer.disconnect();
}

/** How to close each dialog on show, the topmost last. */
export const useShownDialogs = create<{ closers: (() => void)[] }>(() => ({ closers: [] }));

function useCountedAsShown(onClose: () => void): void {
  const close = useEffectEvent(onClose);
  useLayoutEffect(() => {
    const closer = () => close();
    useShownDialogs.setState(({ closers }) => ({ closers: [...closers, closer] }));
    return () => useShownDialogs.setState(({ closers }) => ({ closers: closers.filter((other) => other !== closer) }));
  }, []);
}

/** Modal. While it is open, the window's shortcuts are off. */
export function Dialog({ title, onClose, onSubmit, size = 'small', actions, children }: Props) {
  useCountedAsShown(onClose);
  return (
    <Aria.ModalOverlay isOpen isDismissable onOpenChange={onClose} className={styles.scrim}>
      <Aria.Modal className={classes(styles.modal, styles[size])}>
        <Aria.Dialog ref={holdFocus} className={styles.dialog}>
          <form
            onSubmit={(event) => {
              event.preventDefault();
              onSubmit?.();
            }}
          >
            <div className={styles.head}>
              <Aria.Heading slot="title">{title}</Aria.Heading>
              <IconButton icon={X} label="Close" onPress={onClose} />
            </div>
            <div className={styles.body}>{children}</div>
            {actions && <div className={styles.actions}>{actions}</div>}
          </form>
        </Aria.Dialog>
      </Aria.Modal>
      <ToastRoom place="foot" />
    </Aria.ModalOverlay>
  );
}

const useDialogs = create<{ open: { key: number; node: ReactNode }[]; opened: number }>(() => ({
  open: [],
  opened: 0,
}));

/** Shows what `render` gives until it calls `close`, and resolves to the answer passed to that. */
export function openDialog<Answer = void>(
  render: (close: (answer?: Answer) => void) => ReactNode,
): Promise<Answer | undefined> {
  return new Promise((resolve) => {
    const key = useDialogs.getState().opened;
    const node = render((answer) => {
      useDialogs.setState(({ open }) => ({ open: open.filter((dialog) => dialog.key !== key) }));
      resolve(answer);
    });
    useDialogs.setState(({ open }) => ({ open: [...open, { key, node }], opened: key + 1 }));
  });
}

/** A dialog that follows another, as Exporting does, would return the focus to that one, which has gone. */
function useReturnOfFocus(areAllClosed: boolean): void {
  const opener = useRef<HTMLElement>(null);
  useEffect(() => {
    function note({ target }: FocusEvent) {
      if (target instanceof HTMLElement && !target.closest('[role=dialog], [role=menu]')) opener.current = target;
    }
    document.addEventListener('focusin', note);
    return () => document.removeEventListener('focusin', note);
  }, []);
  useEffect(() => {
    if (areAllClosed && document.activeElement === document.body) opener.current?.focus({ preventScroll: true });
  }, [areAllClosed]);
}

export function DialogHost() {
  const { open } = useDialogs();
  useReturnOfFocus(open.length === 0);
  return open.map(({ key, node }) => <Suspense key={key}>{node}</Suspense>);
}

import { useQuery } from '@tanstack/react-query';
import { useLayoutEffect } from 'react';
import { useCorrectionCommands } from '../corrections/useCorrectionCommands.tsx';
import { useCullingCommands } from '../culling/useCullingCommands.ts';
import { callOptions, useCall, useStatus } from '../engine/queries.ts';
import { useFileCommands } from '../files/useFileCommands.tsx';
import { useFilingCommands } from '../filing/useFilingCommands.ts';
import { useFocusIsKept } from '../navigation/useFocusIsKept.ts';
import { useOrganiseCommands } from '../organise/useOrganiseCommands.tsx';
import { useSearchCommands } from '../search/useSearchCommands.ts';
import { useTeachCommands } from '../suggestions/useTeachCommands.tsx';
import { ContextMenuHost } from '../ui/contextMenu.tsx';
import { DialogHost } from '../ui/Dialog.tsx';
import { Failure } from '../ui/EmptyState.tsx';
import { ToastHost } from '../ui/toast.tsx';
import { Recovery } from '../welcome/Recovery.tsx';
import { Welcome } from '../welcome/Welcome.tsx';
import styles from './App.module.css';
import { Boundary } from './Boundary.tsx';
import { FileDrop } from './FileDrop.tsx';
import { Main } from './Main.tsx';
import { useAppCommands } from './useAppCommands.tsx';

function Screen() {
  const folders = useCall('folders.list', {});
  const recovery = useStatus((status) => status.recovery);
  if (recovery) return <Recovery {...recovery} />;
  if (folders.data) return folders.data.length > 0 ? <Main /> : <Welcome />;
  return folders.error && <Failure title="The library did not open" error={folders.error} retry={folders.refetch} />;
}

export function App() {
  // The settings also hold the scroll position, and saving that must not render the whole window.
  const theme = useQuery({ ...callOptions('settings.get', {}), select: ({ theme }) => theme }).data;
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  useFocusIsKept();
  useAppCommands();
  useOrganiseCommands();
  useCullingCommands();
  useCorrectionCommands();
  useTeachCommands();
  useFileCommands();
  useFilingCommands();
  useSearchCommands();
  return (
    <div className={styles.app}>
      <Boundary>
        <Screen />
        <DialogHost />
      </Boundary>
      <FileDrop />
      <ContextMenuHost />
      <ToastHost />
    </div>
  );
}

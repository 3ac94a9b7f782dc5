import { TriangleAlert, X } from 'lucide-react';
import { useState } from 'react';
import { useStatus } from '../engine/queries.ts';
import { IconButton } from '../ui/Button.tsx';
import { Notice } from '../ui/EmptyState.tsx';

export function LibraryNotices() {
  const notices = useStatus((status) => status.notices) ?? [];
  const [dismissed, setDismissed] = useState<string[]>([]);
  return notices
    .filter((notice) => !dismissed.includes(notice))
    .map((notice) => (
      <Notice
        key={notice}
        icon={TriangleAlert}
        warning
        actions={<IconButton icon={X} label="Dismiss" small onPress={() => setDismissed([...dismissed, notice])} />}
      >
        {notice}
      </Notice>
    ));
}

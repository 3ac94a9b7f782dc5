import { useQuery } from '@tanstack/react-query';
import { ChevronRight } from 'lucide-react';
import { useState } from 'react';
import { description, version } from '../../../package.json' with { type: 'json' };
import { type LicenceNotice, type LicenceNotices, NOTICES_FILE } from '../../shared/notices.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { Logo } from '../ui/Logo.tsx';
import styles from './About.module.css';

async function fetchNotices(): Promise<LicenceNotices> {
  const response = await fetch(NOTICES_FILE);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

function NoticeRow({ notice, licenceTexts }: { notice: LicenceNotice } & Pick<LicenceNotices, 'licenceTexts'>) {
  const { name, version, licence, partOf, source, text, standardLicences = [] } = notice;
  // The texts come to over a megabyte, so only those that are open are laid out.
  const [isOpen, setOpen] = useState(false);
  const paragraphs = [source && `Source: ${source}`, text, ...standardLicences.map((id) => licenceTexts[id])];
  return (
    <details className={styles.notice} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <ChevronRight />
        <span>
          {name} <small>{[version, partOf && `in ${partOf}`].filter(Boolean).join(' ')}</small>
        </span>
        <small title={licence}>{licence}</small>
      </summary>
      {isOpen && <pre>{paragraphs.filter(Boolean).join('\n\n')}</pre>}
    </details>
  );
}

export function About({ onClose }: { onClose(): void }) {
  const { data, error } = useQuery({ queryKey: [NOTICES_FILE], queryFn: fetchNotices, meta: { topics: [] } });
  return (
    <Dialog title="About Tessera" size="medium" onClose={onClose}>
      <div className={styles.product}>
        <Logo size={56} />
        <div>
          <strong>Tessera {version}</strong>
          <p>{description} It is free software, under the MIT licence.</p>
        </div>
      </div>
      <h3>Third-party software</h3>
      {error && <p role="alert">The notices could not be read: {error.message}</p>}
      {data && (
        <div className={styles.notices}>
          {data.notices.map((notice) => (
            <NoticeRow
              key={`${notice.name} ${notice.version} ${notice.partOf}`}
              notice={notice}
              licenceTexts={data.licenceTexts}
            />
          ))}
        </div>
      )}
    </Dialog>
  );
}

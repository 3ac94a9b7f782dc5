import type { Ingested } from '../../shared/contract/ingest.ts';
import { countedItems } from '../../shared/plural.ts';
import { report } from '../files/report.tsx';
import { goTo } from '../navigation/collections.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog, openDialog } from '../ui/Dialog.tsx';
import { countOf } from '../ui/format.ts';

export const importSummary = ({ imported, videos }: Ingested) =>
  imported > 0 ? `Imported and verified ${countedItems(imported, videos, countOf)}` : 'Nothing was imported';

export function endImport({ imported, failures, interruption }: Ingested, summary: string): void {
  if (imported > 0) goTo('listing', { lastImport: true });
  if (!interruption) {
    report(summary, failures);
    return;
  }
  openDialog((close) => (
    <Dialog
      title="The import did not finish"
      onClose={() => close()}
      actions={
        <Button variant="primary" autoFocus onPress={() => close()}>
          OK
        </Button>
      }
    >
      <p>{interruption}</p>
      <p>
        {summary}. Still to copy: {countOf(failures.length, 'file')}.
      </p>
    </Dialog>
  ));
}

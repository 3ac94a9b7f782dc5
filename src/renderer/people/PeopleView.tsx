import type { PeopleView as View } from '../navigation/navigation.ts';
import { Everyone } from './Everyone.tsx';
import { PersonPage } from './PersonPage.tsx';

export default function PeopleView({ view }: { view: View }) {
  if (view.personId === undefined) return <Everyone />;
  return <PersonPage id={view.personId} isReviewing={view.isReviewing === true} />;
}

import type { FieldView } from '../../../shared/inspection/questions.ts';
import { createList, hasFocus, make, setText, type Row } from '../dom.ts';
import { formatError } from '../format.ts';
import { parseField } from './parse-field.ts';

/** Sends one field's new value to the sim, and rejects if that refuses it. */
export type Write = (values: Record<string, unknown>) => Promise<unknown>;

/** The editable fields of a component or a resource, under its name. */
export function createFields(owner: string, write: Write): Row<FieldView[]> {
  const grid = make('div.fields');
  const keyOf = ({ name, type }: FieldView): string => `${name} ${String(type)}`;
  return {
    element: make('div.card', {}, make('h3', {}, owner), grid),
    show: createList(grid, keyOf, (field) => createField(owner, field, write)),
  };
}

function createControl({ type }: FieldView): HTMLInputElement | HTMLSelectElement {
  if (typeof type !== 'string') return make('select', {}, ...type.map((value) => make('option', { value }, value)));
  if (type === 'bool') return make('input', { type: 'checkbox' });
  return make('input', { type: 'text', title: type, readOnly: type === 'fixed', spellcheck: false });
}

function createField(owner: string, field: FieldView, write: Write): Row<FieldView> {
  const control = createControl(field);
  const box = control.type === 'checkbox' ? (control as HTMLInputElement) : undefined;
  const error = make('p.error', { role: 'alert', hidden: true });
  let latest = field.text;
  /** Whether it holds something of the user's that the sim has not taken. */
  let edited = false;

  function showLatest(): void {
    if (box) box.checked = latest === 'true';
    else if (control.value !== latest) control.value = latest;
  }

  function setError(message: string): void {
    setText(error, message);
    error.hidden = !message;
    control.ariaInvalid = String(Boolean(message));
  }

  async function commit(): Promise<void> {
    if (!edited) return;
    const text = box ? String(box.checked) : control.value;
    try {
      await write({ [field.name]: parseField(owner, field, text) });
      setError('');
      latest = text;
      edited = !box && control.value !== text;
    } catch (thrown) {
      setError(formatError(thrown));
    }
  }

  control.ariaLabel = `${owner}.${field.name}`;
  control.oninput = () => (edited = true);
  control.onchange = () => void commit();
  // Typing that ends where it began raises no `change`.
  control.onblur = () => (edited &&= !error.hidden);
  control.onkeydown = (event) => {
    if (event.key !== 'Escape' || !edited) return;
    event.preventDefault();
    edited = false;
    setError('');
    showLatest();
  };
  showLatest();

  const isWide = typeof field.type === 'string' && /^(vec|string|json|fixed)/.test(field.type);
  const label = make('label', {}, make('span', { title: field.name }, field.name), control);
  return {
    element: make('div', { className: isWide ? 'field wide' : 'field' }, label, error),
    show({ text }) {
      latest = text;
      // A value that changed under the caret could not be edited.
      if (!edited && (box || !hasFocus(control))) showLatest();
    },
  };
}

const form = document.querySelector('form');
const findings = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll('.finding'))];
const texts = findings.map((finding) => (finding.textContent ?? '').toLowerCase());

/** @param {HTMLFormElement} form */
function filter(form) {
  const { text, ...choices } = Object.fromEntries(new FormData(form));
  const words = String(text).toLowerCase().split(/\s+/);
  const chosen = Object.entries(choices).filter(([, value]) => value);
  findings.forEach((finding, position) => {
    const fits = chosen.every(([key, value]) => finding.dataset[key] === value);
    finding.hidden = !(fits && words.every((word) => texts[position].includes(word)));
  });
  const shown = findings.filter((finding) => !finding.hidden).length;
  document.getElementById('shown')?.replaceChildren(`${shown} of ${findings.length}`);
}

if (form) {
  form.addEventListener('input', () => filter(form));
  form.addEventListener('submit', (event) => event.preventDefault());
  filter(form);
}

document.addEventListener('keydown', (event) => {
  const search = form?.querySelector('input');
  if (event.key !== '/' || !search || event.target === search) return;
  event.preventDefault();
  search.focus();
});

document.addEventListener('click', async ({ target }) => {
  if (!(target instanceof HTMLButtonElement)) return;
  if (target.id === 'theme') {
    const { style } = document.documentElement;
    const isDark = style.colorScheme ? style.colorScheme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
    style.colorScheme = isDark ? 'light' : 'dark';
  } else if (target.previousElementSibling) {
    // Selected as well, for a browser that keeps its clipboard from local files.
    getSelection()?.selectAllChildren(target.previousElementSibling);
    await navigator.clipboard.writeText(target.previousElementSibling.textContent ?? '');
    target.textContent = 'Copied';
  }
});

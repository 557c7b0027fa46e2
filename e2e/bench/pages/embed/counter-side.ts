/** No game at all: what the browser charges any page for a new number in each of so many frames. */
export async function count(frames: number): Promise<void> {
  const text = document.querySelector('#counter')!.firstChild as Text;
  for (let frame = 0; frame < frames; frame++) {
    await new Promise(requestAnimationFrame);
    text.data = String(Number(text.data) + 1);
  }
}

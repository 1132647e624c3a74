/** How results look. The styles are `../theme.css` and `./views.css`, which a host imports. */
export { AnswerView } from "./answer.tsx";
export { download } from "./export/download.ts";

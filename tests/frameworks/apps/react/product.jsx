import { useActionState, useEffect, useRef, useState } from "react";
import { createPortal } from "react-dom";
import { useLoaderData } from "react-router";
import styled from "styled-components";

const Form = styled.form`
  display: flex;
`;

export const loader = ({ params }) => fetch(`/api/${params.id}.json`);

export function Component() {
  const { name, description, finishes, reviews } = useLoaderData();
  const form = useRef();
  const [layout, setLayout] = useState();
  const [quote, ask] = useActionState(async (_, data) => `Quote for the ${data.get("finish")} finish`);
  useEffect(() => {
    setLayout(getComputedStyle(form.current).display);
    form.current.requestSubmit();
  }, []);
  return (
    <article>
      <title>{name}</title>
      <h1>{name}</h1>
      <div dangerouslySetInnerHTML={{ __html: description }} />
      <Form ref={form} action={ask}>
        <select name="finish" defaultValue="brushed">
          {finishes.map((finish) => (
            <option key={finish}>{finish}</option>
          ))}
        </select>
        <output>{quote}</output>
      </Form>
      {reviews.map(({ id, text }) => (
        <q key={id}>{text}</q>
      ))}
      {createPortal(<aside>The form is laid out as {layout}.</aside>, document.body)}
    </article>
  );
}

import React from "react";

export const Button = React.memo(({ label }: Props) => {
  const [on, setOn] = useState(false);
  return <button>{label}</button>;
});
export function App() { return <Button label="go" />; }

export default await new Promise((resolve) => setTimeout(resolve, 20, import.meta.url));

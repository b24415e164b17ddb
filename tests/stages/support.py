import pickle
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

import apache_beam as beam
from apache_beam.options.pipeline_options import PipelineOptions

SCRIPTED = "<title>Tea</title><p>Served</p><script>document.write('<a href=/late>Written</a>')</script>"
PLAIN = "<title>Plain</title><p>Hello</p><a href='/next'>Next</a>"


def pipeline(*flags):
    # Not DirectRunner by name, which would download Prism.
    return beam.Pipeline(options=PipelineOptions(["--runner=FnApiRunner", *flags]))


def run(build, *flags):
    """The elements of the collection that `build` makes of a pipeline, and the pipeline's result."""
    with TemporaryDirectory() as folder:
        built = pipeline(*flags)
        _ = build(built) | "Collect" >> beam.Map(lambda one: Path(folder, uuid4().hex).write_bytes(pickle.dumps(one)))
        result = built.run()
        result.wait_until_finish()
        return [pickle.loads(path.read_bytes()) for path in Path(folder).iterdir()], result


def through(transform, records, *flags):
    return run(lambda p: p | beam.Create(records) | transform, *flags)[0]


def counters(result):
    found = {}
    for counter in result.metrics().query()["counters"]:
        if counter.key.metric.namespace == "docproc_browser":
            found[counter.key.metric.name] = found.get(counter.key.metric.name, 0) + counter.committed
    return found


def count_words(document, settings, name="words"):
    document.fields[name] = str(len(document.text.split()))


count_words.requires = "text"

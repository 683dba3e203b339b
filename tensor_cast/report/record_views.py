"""Chooses the view of a record.

A sweep's rows are of any kind, and come from other processes as plain records.
"""

from tensor_cast.files.records import Record
from tensor_cast.report.pipeline_view import PipelineView
from tensor_cast.report.serving_view import ServingView
from tensor_cast.report.training_view import TrainingView
from tensor_cast.report.view import InferenceView, RecordView
from tensor_cast.results.setup_figures import PictureRequest
from tensor_cast.results.training_figures import Training


def is_training(record: Record) -> bool:
    return record.get("task") == "train" and Training.step_s in record


def is_step(record: Record) -> bool:
    return record.get("task") == "step"


def is_pipeline(record: Record) -> bool:
    return record.get(PictureRequest.steps) is not None


def inference_view(record: Record) -> InferenceView:
    return PipelineView(record) if is_pipeline(record) else ServingView(record)


def view_of(record: Record) -> RecordView:
    return TrainingView(record) if is_training(record) else inference_view(record)


def hardware_of(record: Record) -> str:
    return view_of(record).hardware

"""A dialog that opens over the window without stopping its event loop."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QVBoxLayout, QWidget

from ...widgets.common import theme

Button = QDialogButtonBox.StandardButton


class Dialog(QDialog):
    def __init__(self, parent: QWidget | None, title: str, text: str, content: QWidget, buttons: Button) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.message = theme.label(text, wraps=True)
        self.buttons = QDialogButtonBox(buttons)
        self.column = QVBoxLayout(self)
        self.column.setSpacing(10)
        self.column.addWidget(self.message)
        self.column.addWidget(content, 1)
        self.column.addWidget(self.buttons)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)


def ask(parent: QWidget, title: str, text: str, answers: Mapping[str, Callable[[], object]]) -> None:
    """A button for each answer, and Cancel, which is what Enter does."""
    dialog = Dialog(parent, title, text, QWidget(), Button.Cancel)
    for label, act in answers.items():
        button = dialog.buttons.addButton(label, QDialogButtonBox.ButtonRole.AcceptRole)
        button.setAutoDefault(False)
        button.clicked.connect(lambda _=False, act=act: act())
    dialog.buttons.button(Button.Cancel).setDefault(True)
    dialog.setMinimumWidth(30 * dialog.fontMetrics().height())
    dialog.open()

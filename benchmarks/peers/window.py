"""A bare PySide6 and pyqtgraph window, until it is painted."""

import os

from PySide6.QtWidgets import QApplication

import pyqtgraph  # isort: skip

application = QApplication([])
window = pyqtgraph.PlotWidget()
window.showMaximized()
application.processEvents()
window.repaint()
os._exit(0)

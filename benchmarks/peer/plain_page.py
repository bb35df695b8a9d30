"""The peer in the browser: the same four views, written the usual way with st.plotly_chart."""

from pathlib import Path

import numpy as np
import plotly.graph_objects as go
import streamlit as st

x, y = np.loadtxt(Path("data/restaurants.csv"), delimiter=",", skiprows=1, unpack=True)
design = np.column_stack([np.ones_like(x), x])

st.set_page_config(layout="wide")
rate = st.sidebar.select_slider("Learning rate", [0.005, 0.006, 0.008, 0.01, 0.012, 0.015], 0.01)

steps = [np.zeros(2)]
for _ in range(1500):
    steps.append(steps[-1] - rate / len(y) * design.T @ (design @ steps[-1] - y))
path = np.array(steps)
costs = ((path @ design.T - y) ** 2).mean(axis=1) / 2
across, up = np.linspace(-10, 10, 60), np.linspace(-1, 4, 60)
heights = ((np.stack(np.meshgrid(across, up), axis=-1) @ design.T - y) ** 2).mean(axis=2) / 2

views = [
    [go.Scatter(x=x, y=y, mode="markers"), go.Scatter(x=x, y=design @ path[-1], mode="lines")],
    [go.Scatter(y=costs)],
    [go.Contour(x=across, y=up, z=np.log(heights)), go.Scatter(x=path[:, 0], y=path[:, 1])],
    [
        go.Surface(x=across, y=up, z=heights),
        go.Scatter3d(x=path[:, 0], y=path[:, 1], z=costs, mode="lines"),
    ],
]
for column, traces in zip([*st.columns(2), *st.columns(2)], views, strict=True):
    column.plotly_chart(go.Figure(traces, {"height": 340, "meta": [rate], "margin": {"t": 10}}))

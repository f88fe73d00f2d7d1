#version 450
out vec3 colour;

void main() {
    TerracullCorner corner = terracullCorner();
    gl_Position = terracullPosition(corner);
    colour = vec3(terracullWordCount(corner), terracullWord(corner, 1u), corner.data) / 255.0;
}

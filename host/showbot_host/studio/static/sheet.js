document.getElementById("print").onclick = () => print();
document.getElementById("address").textContent = new URL(".", location).href;

/** What people often photograph, worded as tags. The words model names a pile by the one that fits it best. */
export const VOCABULARY = `
  Portraits, Selfies, Group photos, Babies, Children, Crowds, Weddings, Birthdays, Parties, Christmas, Halloween,
  Graduations, Concerts, Parades, Fireworks, Dancing, Theatre, Meetings, Picnics, Camping, Playgrounds, Funfairs,
  Football, Basketball, Baseball, Tennis, Golf, Skiing, Snowboarding, Surfing, Skateboarding, Swimming, Running,
  Cycling, Hiking, Climbing, Fishing, Ice skating, Gym, Kayaking, Scuba diving, Motor racing, Stadiums, Kites,
  Beaches, Sea, Cliffs, Lakes, Rivers, Waterfalls, Mountains, Forests, Fields, Deserts, Canyons, Caves, Glaciers, Snow,
  Sunsets, Clouds, Rainbows, Night sky, Moon, Northern lights, Autumn leaves, Gardens, Parks, Vineyards, Coral reefs,
  Flowers, Trees, Palm trees, Cacti, House plants, Mushrooms, Fire,
  Skylines, Streets, Villages, Houses, Buildings, Churches, Temples, Mosques, Castles, Ruins, Pyramids, Towers, Bridges,
  Lighthouses, Windmills, Harbours, Canals, Fountains, Statues, Markets, Shops, Restaurants, Museums, Airports, Roads,
  Cemeteries, Building sites, Swimming pools, Doors, Stairs, Stained glass, Signs, Road signs, Graffiti, Flags,
  Kitchens, Bathrooms, Bedrooms, Living rooms, Offices, Chairs, Tables, Lamps, Fans, Clocks, Candles, Vases, Cups,
  Bottles, Books, Toys, Teddy bears, Board games, Balls, Balloons, Clothes, Shoes, Bags, Hats, Glasses, Umbrellas,
  Jewellery, Watches, Coins, Tools, Weapons, Computers, Phones, Cameras, Televisions, Knitting, Tattoos,
  Guitars, Pianos, Violins, Drums, Brass instruments, Musical instruments, Record players,
  Paintings, Drawings, Cartoons, Logos, Symbols, Maps, Charts, Posters, Whiteboards, Receipts, Handwriting,
  Food, Cakes, Bread, Pizza, Pasta, Salads, Sandwiches, Sushi, Barbecues, Ice cream, Fruit, Vegetables, Coffee, Drinks,
  Cars, Buses, Lorries, Trains, Trams, Tractors, Motorbikes, Bicycles, Planes, Helicopters, Boats, Sailing boats, Ships,
  Dogs, Cats, Horses, Cows, Sheep, Goats, Pigs, Llamas, Camels, Rabbits, Hamsters, Squirrels, Hedgehogs, Otters, Deer,
  Foxes, Wolves, Bears, Pandas, Lions, Tigers, Leopards, Elephants, Giraffes, Zebras, Rhinos, Hippos, Monkeys, Kangaroos,
  Birds, Chickens, Ducks, Swans, Gulls, Pigeons, Parrots, Owls, Birds of prey, Flamingos, Penguins,
  Fish, Sharks, Dolphins, Whales, Seals, Jellyfish, Crabs, Shells, Sea life, Turtles, Lizards, Snakes, Crocodiles, Frogs,
  Insects, Butterflies, Bees, Spiders, Dinosaurs`
  .split(',')
  .map((word) => word.trim());
